package kozyr.client

import com.google.protobuf.ByteString
import kotlinx.coroutines.runBlocking
import kozyr.v1.Commitment
import kozyr.v1.Credentials
import kozyr.v1.Emote
import kozyr.v1.FeedEvent
import kozyr.v1.Match
import kozyr.v1.Move
import kozyr.v1.Perspective
import kozyr.v1.QuickMatchRequest
import kozyr.v1.Receipt
import kozyr.v1.Settings
import kozyr.v1.Signal
import kozyr.v1.Update
import kozyr.v1.WatchInboxResponse
import kozyr.v1.WatchTournamentRequest
import kozyr.v1.WatchTournamentResponse
import java.io.Closeable
import java.util.function.Consumer

/** [Client] for Java. Each call blocks its thread, and is cancelled by interrupting that. */
class BlockingClient
@JvmOverloads
constructor(
    server: String,
    options: ClientOptions = ClientOptions(),
) : Closeable {
    private val client = Client(server, options)

    @JvmField val matches = client.matches

    @JvmField val audit = client.audit

    @JvmField val players = client.players

    @JvmField val lobby = client.lobby

    @JvmField val feed = client.feed

    @JvmField val tournaments = client.tournaments

    @JvmField val friends = client.friends

    @Throws(InterruptedException::class)
    fun signInAsGuest(displayName: String): Credentials =
        runBlocking { client.signInAsGuest(displayName) }

    @Throws(InterruptedException::class)
    fun recoverGuest(code: String): Credentials = runBlocking { client.recoverGuest(code) }

    @JvmOverloads
    @Throws(InterruptedException::class)
    fun exportPlayer(playerId: String = ""): String = runBlocking { client.exportPlayer(playerId) }

    @Throws(InterruptedException::class)
    fun create(settings: Settings): Match = runBlocking { client.create(settings) }

    @JvmOverloads
    @Throws(InterruptedException::class)
    fun join(matchId: String, inviteCode: String = "", seat: Int? = null, playerId: String = "") =
        BlockingTable(runBlocking { client.join(matchId, inviteCode, seat, playerId) })

    @JvmOverloads
    fun table(matchId: String, playerId: String = "") =
        BlockingTable(client.table(matchId, playerId))

    @Throws(InterruptedException::class)
    fun quickMatch(request: QuickMatchRequest): Match = runBlocking { client.quickMatch(request) }

    /** Hands over each event on the calling thread. */
    @Throws(InterruptedException::class)
    fun events(afterCursor: String, stopAtEnd: Boolean, onEvent: Consumer<FeedEvent>) =
        runBlocking { client.events(afterCursor, stopAtEnd).collect(onEvent::accept) }

    /** Hands over the inbox's news on the calling thread, until [onNews] throws. */
    @JvmOverloads
    @Throws(InterruptedException::class)
    fun inbox(playerId: String = "", onNews: Consumer<WatchInboxResponse>) =
        runBlocking { client.inbox(playerId).collect(onNews::accept) }

    /** Hands over a tournament's news on the calling thread, until it is over. */
    @Throws(InterruptedException::class)
    fun watchTournament(
        request: WatchTournamentRequest,
        onNews: Consumer<WatchTournamentResponse>,
    ) = runBlocking { client.watchTournament(request).collect(onNews::accept) }

    override fun close() = client.close()
}

/** [Table] for Java. */
class BlockingTable internal constructor(private val table: Table) {
    val matchId: String get() = table.matchId
    val commitment: Commitment? get() = table.commitment
    val seed: ByteString? get() = table.seed
    val receipts: List<Receipt> get() = table.receipts

    /** Gets each update on the thread that called [watch], and may make calls of its own. */
    fun interface Watcher {
        @Throws(InterruptedException::class)
        fun onUpdate(update: Update)
    }

    @Throws(InterruptedException::class)
    fun look(): Update = runBlocking { table.look() }

    /** Returns when the match is over. Whatever the watcher throws ends it, and is thrown on. */
    @JvmOverloads
    @Throws(InterruptedException::class)
    fun watch(
        afterVersion: Int? = null,
        perspective: Perspective? = null,
        onPresence: Consumer<List<String>>? = null,
        watcher: Watcher,
    ) = runBlocking {
        table.watch(afterVersion, perspective) { onPresence?.accept(it) }.collect(watcher::onUpdate)
    }

    /** As [watch], with the chat of [Table.watchWithSignals]. */
    @JvmOverloads
    @Throws(InterruptedException::class)
    fun watchWithSignals(onSignal: Consumer<Signal>, afterEnd: Boolean = false, watcher: Watcher) =
        runBlocking {
            table.watchWithSignals(afterEnd = afterEnd, onSignal = onSignal::accept)
                .collect(watcher::onUpdate)
        }

    @Throws(InterruptedException::class)
    fun reclaim() = runBlocking { table.reclaim() }

    @Throws(InterruptedException::class)
    fun sendSignal(emote: Emote) = runBlocking { table.sendSignal(emote) }

    @Throws(InterruptedException::class)
    fun sendSignal(text: String) = runBlocking { table.sendSignal(text) }

    @Throws(InterruptedException::class)
    fun play(move: Move, seenVersion: Int): Int = runBlocking { table.play(move, seenVersion) }

    @Throws(InterruptedException::class)
    fun record(): String = runBlocking { table.record() }

    @Throws(InterruptedException::class)
    fun checkOwnSeat() = runBlocking { table.checkOwnSeat() }

    fun receiptsJson(): String = table.receiptsJson()
}
