package kozyr.client

import com.google.protobuf.ByteString
import io.grpc.Status.Code
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.flow
import kozyr.v1.AuditServiceGrpc
import kozyr.v1.Commitment
import kozyr.v1.Emote
import kozyr.v1.MatchServiceGrpc
import kozyr.v1.Move
import kozyr.v1.Perspective
import kozyr.v1.Receipt
import kozyr.v1.SendSignalRequest
import kozyr.v1.Signal
import kozyr.v1.Status
import kozyr.v1.Update
import kozyr.v1.exportMatchRequest
import kozyr.v1.getMatchRequest
import kozyr.v1.playRequest
import kozyr.v1.reclaimSeatRequest
import kozyr.v1.sendSignalRequest
import kozyr.v1.watchRequest
import java.util.concurrent.CopyOnWriteArraySet
import kotlin.io.encoding.Base64

private val OVER = setOf(Status.STATUS_FINISHED, Status.STATUS_ABORTED)

// Far more than the 50 that the server sends again when a watch resumes.
private const val REMEMBERED_SIGNALS = 1000

/** One match, as one player or spectator has it. [Client.join] and [Client.table] make one. */
class Table internal constructor(
    private val client: Client,
    val matchId: String,
    private val playerId: String,
    private val signed: SignedSeat,
    /** What [Client.join] checked. */
    val commitment: Commitment? = null,
    /** What [Client.join] added to the shuffle. Null if the player was seated already. */
    val seed: ByteString? = null,
) {
    // Two receipts that disagree about one version are both kept: they prove a fork.
    private val kept = CopyOnWriteArraySet<Receipt>()

    /** The receipts that came with the updates so far, and from [checkOwnSeat]. */
    val receipts: List<Receipt> get() = kept.toList()

    /** The latest version, with its match. With signed play it reveals the seed if that is due. */
    suspend fun look(): Update = signed.look()

    /**
     * Gives each version once, in order, until the match is over. With signed play it reveals the
     * seed when that is due.
     *
     * @param afterVersion the last version that the caller has; 0 gives them all. The default is
     *   to begin with the latest.
     * @param perspective for a match that is over: other eyes than the caller's.
     * @param onPresence is told which players are connected, whenever that may have changed.
     */
    fun watch(
        afterVersion: Int? = null,
        perspective: Perspective? = null,
        onPresence: (List<String>) -> Unit = {},
    ): Flow<Update> = updates(afterVersion, perspective, onPresence, afterEnd = false, null)

    /**
     * As [watch], and [onSignal] is told each chat message once, beginning with the last 50.
     *
     * @param afterEnd keeps the watch open for the 5 minutes of chat after the match.
     */
    fun watchWithSignals(
        afterVersion: Int? = null,
        onPresence: (List<String>) -> Unit = {},
        afterEnd: Boolean = false,
        onSignal: (Signal) -> Unit,
    ): Flow<Update> = updates(afterVersion, perspective = null, onPresence, afterEnd, onSignal)

    private fun updates(
        afterVersion: Int?,
        perspective: Perspective?,
        onPresence: (List<String>) -> Unit,
        afterEnd: Boolean,
        onSignal: ((Signal) -> Unit)?,
    ): Flow<Update> = flow {
        // The lock may lie before the watch's beginning, and then no update would tell of it.
        if ((afterVersion ?: 0) > 0 && signed.mayAwaitSeeds) look()
        var last = afterVersion
        var lastHash = ByteString.EMPTY
        var over = false
        val heard = LinkedHashSet<String>()
        val method = MatchServiceGrpc.getWatchMethod()
        val responses = client.connection.stream(method, matchId, { over || endedBy(last ?: 0) }) {
            watchRequest {
                matchId = this@Table.matchId
                playerId = this@Table.playerId
                last?.let { this.afterVersion = it }
                afterHash = lastHash
                signals = onSignal != null
                signalsAfterEnd = afterEnd
                perspective?.let { this.perspective = it }
            }
        }
        responses.collect { response ->
            if (response.hasPresence()) onPresence(response.presence.playerIdsList)
            if (response.hasSignal() && heard.isNew(response.signal)) {
                onSignal?.invoke(response.signal)
            }
            if (!response.hasUpdate()) return@collect
            val update = response.update
            if (last != null && last != update.version - 1) {
                val sentence = "The server sent version ${update.version} after version $last"
                throw KozyrException(sentence, Code.DATA_LOSS)
            }
            last = update.version
            lastHash = update.hash
            over = update.status in OVER
            if (update.hasReceipt()) kept += update.receipt
            if (perspective == null) signed.follow(update)
            emit(update)
        }
    }

    /**
     * Makes a move that was chosen at [seenVersion], and gives the version that it made. With signed
     * play it signs the move, after taking the seat over from the player's other device if need be.
     */
    suspend fun play(move: Move, seenVersion: Int): Int {
        // A resignation is never stale, but a signature for an old version would be.
        val answers = seenVersion.takeUnless { move.hasResign() }
        val command = signed.sign(answers, "play", move.toByteArray())
        val request = playRequest {
            matchId = this@Table.matchId
            playerId = this@Table.playerId
            this.move = move
            this.seenVersion = command?.seenVersion ?: seenVersion
            if (command != null) signature = command.signature
        }
        return client.matches.play(request).version
    }

    /** Takes the seat back from the bot that stands in. It is signed as [play] is. */
    suspend fun reclaim() {
        val command = signed.sign(version = null, "reclaim", ByteArray(0))
        val request = reclaimSeatRequest {
            matchId = this@Table.matchId
            playerId = this@Table.playerId
            if (command != null) {
                seenVersion = command.seenVersion
                signature = command.signature
            }
        }
        client.matches.reclaimSeat(request)
    }

    /** Says an emote to the table. */
    suspend fun sendSignal(emote: Emote) = send(sendSignalRequest { this.emote = emote })

    /** Says a text to the table, where the tenant allows that. */
    suspend fun sendSignal(text: String) = send(sendSignalRequest { this.text = text })

    private suspend fun send(content: SendSignalRequest) {
        val request = content.toBuilder().setMatchId(matchId).setPlayerId(playerId).build()
        client.matches.sendSignal(request)
    }

    /** The record of a match that is over, with its proof: the file for `kozyr verify`. */
    suspend fun record(): String {
        val method = AuditServiceGrpc.getExportMatchMethod()
        val request = exportMatchRequest { matchId = this@Table.matchId }
        return client.connection.text(method, request, matchId) { it.chunk }
    }

    /**
     * Checks what only the player's device can, once a match with signed play is over.
     * `kozyr verify` checks the rest.
     *
     * @throws OwnSeatException if the seat got this device's key too late or never, if it has since
     *   had another key or a move that this device did not sign, or if the log blames the player
     *   for a seed that was sent, or is not the one that the server signed.
     * @throws IllegalStateException if this device knows of no seat that it held in the match.
     */
    suspend fun checkOwnSeat() {
        val claim = checkNotNull(signed.stored.claim()) {
            "This device knows of no seat that it held in this match with signed play"
        }
        val log = MatchLog(matchId, client.audit.entries(matchId))
        // With these, `kozyr verify` holds the record to the same history.
        kept += listOfNotNull(signed.stored.lock(), log.signedHead(client.trustedKeys()))
        kept.forEach(log::checkAgainst)
        claim.checkAgainst(log)
    }

    /** The receipts as JSON Lines: the file for `kozyr verify --receipt`. */
    fun receiptsJson(): String = receipts.joinToString("") { it.toJson() + "\n" }

    /** A watch that begins after a match's last version gets nothing that would tell. */
    private suspend fun endedBy(version: Int): Boolean {
        val request = getMatchRequest {
            matchId = this@Table.matchId
            playerId = this@Table.playerId
        }
        return client.matches.getMatch(request).match.let {
            it.status in OVER && it.version <= version
        }
    }
}

/** Notes the signal's id among the latest. One without an id is always new. */
private fun LinkedHashSet<String>.isNew(signal: Signal): Boolean {
    if (size > REMEMBERED_SIGNALS) remove(first())
    return signal.signalId.isEmpty() || add(signal.signalId)
}

/** Lite messages have no JSON of their own. */
private fun Receipt.toJson() =
    """{"matchId":${quoted(matchId)},"version":$version,"hash":${quoted(hash)},""" +
        """"keyId":${quoted(keyId)},"signature":${quoted(signature)}}"""

private fun quoted(bytes: ByteString) = "\"${Base64.encode(bytes.toByteArray())}\""

private fun quoted(text: String) = text.asIterable().joinToString("", "\"", "\"") {
    if (it.isLetterOrDigit()) "$it" else "\\u" + it.code.toShort().toHexString()
}
