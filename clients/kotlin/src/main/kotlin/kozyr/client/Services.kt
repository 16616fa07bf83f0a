package kozyr.client

import com.google.protobuf.MessageLite
import io.grpc.MethodDescriptor
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.runBlocking
import kozyr.v1.AuditServiceGrpc
import kozyr.v1.FeedServiceGrpc
import kozyr.v1.FriendServiceGrpc
import kozyr.v1.JoinTournamentRequest
import kozyr.v1.JoinTournamentResponse
import kozyr.v1.LobbyServiceGrpc
import kozyr.v1.MatchServiceGrpc
import kozyr.v1.PlayerServiceGrpc
import kozyr.v1.SendSignalRequest
import kozyr.v1.SendSignalResponse
import kozyr.v1.SessionRequest
import kozyr.v1.SessionResponse
import kozyr.v1.TournamentServiceGrpc
import kozyr.v1.copy

/** A unary call of the API. It is retried, under one request id if it takes one. */
class Call<Q, R> internal constructor(private val send: suspend (Q) -> R) {
    suspend operator fun invoke(request: Q): R = send(request)

    /** For Java. */
    @Throws(InterruptedException::class)
    fun blocking(request: Q): R = runBlocking { send(request) }
}

private fun <Q, R> Connection.plain(
    method: MethodDescriptor<Q, R>,
    match: Q.() -> String = { "" },
) = Call<Q, R> { call(method, it, it.match()) }

private fun <Q : MessageLite, R> Connection.command(
    method: MethodDescriptor<Q, R>,
    match: Q.() -> String = { "" },
) = Call<Q, R> { call(method, it.withRequestId(), it.match()) }

/** The Match service. [Table.watch] has its Watch. */
class Matches internal constructor(private val via: Connection) {
    @JvmField val createMatch = via.command(MatchServiceGrpc.getCreateMatchMethod())

    @JvmField val joinMatch = via.command(MatchServiceGrpc.getJoinMatchMethod()) { matchId }

    @JvmField val revealSeed = via.command(MatchServiceGrpc.getRevealSeedMethod()) { matchId }

    @JvmField val changeDevice = via.command(MatchServiceGrpc.getChangeDeviceMethod()) { matchId }

    @JvmField val leaveMatch = via.command(MatchServiceGrpc.getLeaveMatchMethod()) { matchId }

    @JvmField val addBot = via.command(MatchServiceGrpc.getAddBotMethod()) { matchId }

    @JvmField val removePlayer = via.command(MatchServiceGrpc.getRemovePlayerMethod()) { matchId }

    @JvmField val startMatch = via.command(MatchServiceGrpc.getStartMatchMethod()) { matchId }

    @JvmField val abortMatch = via.command(MatchServiceGrpc.getAbortMatchMethod()) { matchId }

    @JvmField val voidMatch = via.command(MatchServiceGrpc.getVoidMatchMethod()) { matchId }

    @JvmField val ejectPlayer = via.command(MatchServiceGrpc.getEjectPlayerMethod()) { matchId }

    @JvmField val reclaimSeat = via.command(MatchServiceGrpc.getReclaimSeatMethod()) { matchId }

    // Its request id is not field 1, where `command` would put one.
    @JvmField val sendSignal = Call<SendSignalRequest, SendSignalResponse> {
        val request = it.toBuilder().setRequestId(it.requestId.ifEmpty(::newRequestId)).build()
        via.call(MatchServiceGrpc.getSendSignalMethod(), request, it.matchId)
    }

    @JvmField val getMatch = via.plain(MatchServiceGrpc.getGetMatchMethod()) { matchId }

    @JvmField val listMatches = via.plain(MatchServiceGrpc.getListMatchesMethod())

    @JvmField val play = via.command(MatchServiceGrpc.getPlayMethod()) { matchId }

    @JvmField val getHint = via.plain(MatchServiceGrpc.getGetHintMethod()) { matchId }

    /** A session does not resume, and its moves need request ids of the caller's own. */
    fun session(requests: Flow<SessionRequest>): Flow<SessionResponse> =
        via.exchange(MatchServiceGrpc.getSessionMethod(), requests)
}

/** The Audit service. [Table.record] has its ExportMatch. */
class Audit internal constructor(via: Connection) {
    @JvmField val listEntries = via.plain(AuditServiceGrpc.getListEntriesMethod()) { matchId }

    @JvmField val getReceipt = via.plain(AuditServiceGrpc.getGetReceiptMethod()) { matchId }

    @JvmField val listSigningKeys = via.plain(AuditServiceGrpc.getListSigningKeysMethod())

    @JvmField val listIncidents = via.plain(AuditServiceGrpc.getListIncidentsMethod()) { matchId }

    @JvmField val listMatchLogs = via.plain(AuditServiceGrpc.getListMatchLogsMethod())

    @JvmField val setRetentionHold =
        via.plain(AuditServiceGrpc.getSetRetentionHoldMethod()) { matchId }

    @JvmField val listRetentionHolds = via.plain(AuditServiceGrpc.getListRetentionHoldsMethod())
}

/** The Player service. [Client.exportPlayer] has its ExportPlayer. */
class Players internal constructor(via: Connection) {
    @JvmField val signInAsGuest = via.plain(PlayerServiceGrpc.getSignInAsGuestMethod())

    @JvmField val refreshToken = via.plain(PlayerServiceGrpc.getRefreshTokenMethod())

    @JvmField val createRecoveryCode = via.plain(PlayerServiceGrpc.getCreateRecoveryCodeMethod())

    @JvmField val recoverGuest = via.plain(PlayerServiceGrpc.getRecoverGuestMethod())

    @JvmField val signInWithTelegram = via.plain(PlayerServiceGrpc.getSignInWithTelegramMethod())

    @JvmField val findPlayers = via.plain(PlayerServiceGrpc.getFindPlayersMethod())

    @JvmField val getPlayer = via.plain(PlayerServiceGrpc.getGetPlayerMethod())

    @JvmField val getDisplayNames = via.plain(PlayerServiceGrpc.getGetDisplayNamesMethod())

    @JvmField val setDisplayName = via.plain(PlayerServiceGrpc.getSetDisplayNameMethod())

    @JvmField val erasePlayer = via.plain(PlayerServiceGrpc.getErasePlayerMethod())

    @JvmField val suspendPlayer = via.plain(PlayerServiceGrpc.getSuspendPlayerMethod())

    @JvmField val reinstatePlayer = via.plain(PlayerServiceGrpc.getReinstatePlayerMethod())

    @JvmField val blockPlayer = via.plain(PlayerServiceGrpc.getBlockPlayerMethod())

    @JvmField val unblockPlayer = via.plain(PlayerServiceGrpc.getUnblockPlayerMethod())

    @JvmField val listBlockedPlayers = via.plain(PlayerServiceGrpc.getListBlockedPlayersMethod())

    @JvmField val reportPlayer = via.command(PlayerServiceGrpc.getReportPlayerMethod()) { matchId }

    @JvmField val getReport = via.plain(PlayerServiceGrpc.getGetReportMethod())

    @JvmField val listReports = via.plain(PlayerServiceGrpc.getListReportsMethod())

    @JvmField val listHistory = via.plain(PlayerServiceGrpc.getListHistoryMethod()) { matchId }

    @JvmField val listLeaderboard = via.plain(PlayerServiceGrpc.getListLeaderboardMethod())
}

/** The Lobby service. [Client.quickMatch] has its QuickMatch, and [Client.inbox] its WatchInbox. */
class Lobby internal constructor(via: Connection) {
    @JvmField val listOpenTables = via.plain(LobbyServiceGrpc.getListOpenTablesMethod())

    @JvmField val cancelQuickMatch = via.plain(LobbyServiceGrpc.getCancelQuickMatchMethod())

    @JvmField val rematch = via.plain(LobbyServiceGrpc.getRematchMethod()) { matchId }

    @JvmField val getRematch = via.plain(LobbyServiceGrpc.getGetRematchMethod()) { matchId }

    @JvmField val listWaitingMatches = via.plain(LobbyServiceGrpc.getListWaitingMatchesMethod())

    @JvmField val getTenantPolicy = via.plain(LobbyServiceGrpc.getGetTenantPolicyMethod())

    @JvmField val setTenantPolicy = via.plain(LobbyServiceGrpc.getSetTenantPolicyMethod())

    @JvmField val grantEntry = via.plain(LobbyServiceGrpc.getGrantEntryMethod()) { matchId }

    @JvmField val cancelEntry = via.plain(LobbyServiceGrpc.getCancelEntryMethod())

    @JvmField val listGrantedEntries = via.plain(LobbyServiceGrpc.getListGrantedEntriesMethod())
}

/** The Feed service. [Client.events] has its Subscribe. */
class Feed internal constructor(via: Connection) {
    @JvmField val createWebhook = via.command(FeedServiceGrpc.getCreateWebhookMethod())

    @JvmField val listWebhooks = via.plain(FeedServiceGrpc.getListWebhooksMethod())

    @JvmField val redeliverWebhook = via.plain(FeedServiceGrpc.getRedeliverWebhookMethod())

    @JvmField val deleteWebhook = via.plain(FeedServiceGrpc.getDeleteWebhookMethod())
}

/** The Tournament service. [Client.watchTournament] has its WatchTournament. */
class Tournaments internal constructor(via: Connection) {
    @JvmField val createTournament = via.command(TournamentServiceGrpc.getCreateTournamentMethod())

    @JvmField val cancelTournament = via.plain(TournamentServiceGrpc.getCancelTournamentMethod())

    @JvmField val joinTournament = Call<JoinTournamentRequest, JoinTournamentResponse> {
        via.call(TournamentServiceGrpc.getJoinTournamentMethod(), it.copy { canSign = true }, "")
    }

    @JvmField val leaveTournament = via.plain(TournamentServiceGrpc.getLeaveTournamentMethod())

    @JvmField val getTournament = via.plain(TournamentServiceGrpc.getGetTournamentMethod())

    @JvmField val listTournaments = via.plain(TournamentServiceGrpc.getListTournamentsMethod())
}

/** The Friend service. */
class Friends internal constructor(via: Connection) {
    @JvmField val addFriend = via.plain(FriendServiceGrpc.getAddFriendMethod())

    @JvmField val removeFriend = via.plain(FriendServiceGrpc.getRemoveFriendMethod())

    @JvmField val listFriends = via.plain(FriendServiceGrpc.getListFriendsMethod())

    @JvmField val setPresenceHidden = via.plain(FriendServiceGrpc.getSetPresenceHiddenMethod())

    @JvmField val setFriends = via.plain(FriendServiceGrpc.getSetFriendsMethod())
}
