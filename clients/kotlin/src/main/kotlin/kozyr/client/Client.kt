package kozyr.client

import com.google.protobuf.kotlin.toByteString
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.filter
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.transformWhile
import kozyr.v1.Credentials
import kozyr.v1.FeedEvent
import kozyr.v1.FeedServiceGrpc
import kozyr.v1.JoinMatchRequest
import kozyr.v1.LobbyServiceGrpc
import kozyr.v1.Match
import kozyr.v1.PlayerServiceGrpc
import kozyr.v1.QuickMatchRequest
import kozyr.v1.Settings
import kozyr.v1.Tournament
import kozyr.v1.TournamentServiceGrpc
import kozyr.v1.WatchInboxResponse
import kozyr.v1.WatchTournamentRequest
import kozyr.v1.WatchTournamentResponse
import kozyr.v1.copy
import kozyr.v1.createMatchRequest
import kozyr.v1.exportPlayerRequest
import kozyr.v1.getMatchRequest
import kozyr.v1.joinMatchRequest
import kozyr.v1.listSigningKeysRequest
import kozyr.v1.recoverGuestRequest
import kozyr.v1.signInAsGuestRequest
import kozyr.v1.subscribeRequest
import kozyr.v1.watchInboxRequest
import java.io.Closeable

private val TOURNAMENT_OVER =
    setOf(Tournament.Status.STATUS_FINISHED, Tournament.Status.STATUS_CANCELLED)

/**
 * One caller's way to a Kozyr server, which connects at its first call. Its calls are safe on any
 * thread, outlast cut connections and expired tokens, and fail with a [KozyrException].
 *
 * @param server the gRPC address, as `host:port` or `https://host:port`. Separate several with
 *   commas.
 */
class Client(server: String, options: ClientOptions = ClientOptions()) : Closeable {
    constructor(server: String, configure: ClientOptions.() -> Unit) :
        this(server, ClientOptions().apply(configure))

    private val nodes = Nodes(server, options)
    private val anonymous = Players(Connection(nodes, null, options))
    private val tokens = Tokens(options, anonymous)
    private val pinnedKeys = options.keys
    internal val connection = Connection(nodes, tokens, options)
    internal val store = options.deviceFolder?.let(::FolderStore) ?: MemoryStore()

    val matches = Matches(connection)
    val audit = Audit(connection)
    val players = Players(connection)
    val lobby = Lobby(connection)
    val feed = Feed(connection)
    val tournaments = Tournaments(connection)
    val friends = Friends(connection)

    /** Makes a new player, as whom the client calls from now on. */
    suspend fun signInAsGuest(displayName: String = ""): Credentials {
        val request = signInAsGuestRequest { this.displayName = displayName }
        return anonymous.signInAsGuest(request).credentials.also { tokens.signIn(it) }
    }

    /** Signs in the guest who has this recovery code, as whom the client calls from now on. */
    suspend fun recoverGuest(code: String): Credentials {
        val request = recoverGuestRequest { recoveryCode = code }
        return anonymous.recoverGuest(request).credentials.also { tokens.signIn(it) }
    }

    /** All that is held about the caller, or about a platform's player, as JSON Lines. */
    suspend fun exportPlayer(playerId: String = ""): String {
        val request = exportPlayerRequest { this.playerId = playerId }
        return connection.text(PlayerServiceGrpc.getExportPlayerMethod(), request) { it.chunk }
    }

    /** Creates a match. It seats nobody, not even the caller: [join] does. */
    suspend fun create(settings: Settings): Match =
        matches.createMatch(createMatchRequest { this.settings = settings }).match

    /**
     * Checks the server's commitment, and only then takes a seat with a fresh seed for the shuffle.
     * A player who already sits in the match gets its table.
     *
     * With signed play it names this device, also in place of a seated player's other one while the
     * seats are not locked. It reveals the seed if that is due. Otherwise [Table.watch] does later.
     *
     * @param inviteCode opens an invite-only match. With it, [matchId] may be empty.
     * @param seat by default the one kept for the player, or else the first open one.
     * @param playerId the player for whom a platform acts.
     * @throws CommitmentException if the check fails.
     */
    suspend fun join(
        matchId: String,
        inviteCode: String = "",
        seat: Int? = null,
        playerId: String = "",
    ): Table {
        val look = getMatchRequest {
            this.matchId = matchId
            this.inviteCode = inviteCode
            this.playerId = playerId
        }
        val shown = matches.getMatch(look)
        val match = shown.match
        if (matchId.isNotEmpty() && match.matchId != matchId) {
            throw CommitmentException("The server showed another match than the one asked for")
        }
        checkCommitment(match, trustedKeys())
        val request = joinMatchRequest {
            this.matchId = match.matchId
            this.inviteCode = inviteCode
            this.playerId = playerId
            if (seat != null) this.seat = seat
        }
        val at = Seating(match, shown.update)
        val signed = SignedSeat(this, match.matchId, playerId, Seen(at))
        val seed = when {
            at.isSigned -> signed.sitDown(request, at)
            at.own == null -> joinWithSeed(request)
            else -> null
        }
        return Table(this, match.matchId, playerId, signed, match.commitment, seed)
    }

    private suspend fun joinWithSeed(request: JoinMatchRequest) = randomBytes(SEED_SIZE)
        .toByteString()
        .also { matches.joinMatch(request.copy { seed = it }) }

    /** A match that the caller has joined before, or wants to watch. It makes no call. */
    fun table(matchId: String, playerId: String = ""): Table =
        Table(this, matchId, playerId, SignedSeat(this, matchId, playerId, Seen(null)))

    /**
     * Waits for players who ask for the same terms, and gives the match to [join]. It keeps its
     * place in the queue across a cut connection. To give up, cancel it.
     */
    suspend fun quickMatch(request: QuickMatchRequest): Match {
        val ticket = request.copy { canSign = true }.withRequestId()
        return connection
            .stream(LobbyServiceGrpc.getQuickMatchMethod(), complete = { false }) { ticket }
            .first { it.hasMatch() }
            .match
    }

    /**
     * What a player's open matches want of them: first all, and then each change. After a cut it
     * begins again with the whole inbox, which is marked `complete`.
     */
    fun inbox(playerId: String = ""): Flow<WatchInboxResponse> {
        val request = watchInboxRequest { this.playerId = playerId }
        return connection
            .stream(LobbyServiceGrpc.getWatchInboxMethod(), complete = { false }) { request }
            .filter { it.complete || it.itemsCount > 0 }
    }

    /**
     * A tournament as it is, and then after each change, until it is over. After a cut, the first
     * message has the whole bracket again.
     */
    fun watchTournament(request: WatchTournamentRequest): Flow<WatchTournamentResponse> = connection
        .stream(TournamentServiceGrpc.getWatchTournamentMethod(), complete = { false }) { request }
        .transformWhile {
            emit(it)
            it.tournament.status !in TOURNAMENT_OVER
        }

    /** For a platform: its tenant's feed after a cursor, each event once and in order. */
    fun events(afterCursor: String = "", stopAtEnd: Boolean = false): Flow<FeedEvent> = flow {
        var cursor = afterCursor
        var eventId = ""
        val method = FeedServiceGrpc.getSubscribeMethod()
        val responses = connection.stream(method, complete = { stopAtEnd }) {
            subscribeRequest {
                this.afterCursor = cursor
                afterEventId = eventId
                this.stopAtEnd = stopAtEnd
            }
        }
        responses.collect { response ->
            for (event in response.eventsList) {
                cursor = event.cursor
                eventId = event.eventId
                emit(event)
            }
        }
    }

    /** Ends the client's calls and closes its connections. */
    override fun close() = nodes.close()

    internal suspend fun trustedKeys(): List<ByteArray> = pinnedKeys
        ?: audit.listSigningKeys(listSigningKeysRequest {}).keysList
            .map { it.publicKey.toByteArray() }
}
