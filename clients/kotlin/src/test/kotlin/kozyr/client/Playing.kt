package kozyr.client

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.runBlocking
import kozyr.v1.BotLevel
import kozyr.v1.Move
import kozyr.v1.Reason
import kozyr.v1.Settings
import kozyr.v1.Status
import kozyr.v1.Update
import kozyr.v1.copy
import kozyr.v1.durakRules
import kozyr.v1.move
import kozyr.v1.rules
import kozyr.v1.seatPlan
import kozyr.v1.settings
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.assertThrows
import java.io.Closeable
import kotlin.random.Random

val DURAK = settings { rules = rules { durak = durakRules {} } }
val AGAINST_BOT = DURAK.copy {
    seats += listOf(seatPlan {}, seatPlan { bot = BotLevel.BOT_LEVEL_EASY })
}
val RESIGNATION = move { resign = Move.Resign.getDefaultInstance() }

/** A test's coroutine, with what has to be closed after it. */
class Scene(scope: CoroutineScope) : CoroutineScope by scope {
    val opened = mutableListOf<Closeable>()

    fun <T : Closeable> T.closedAfter() = also(opened::add)

    fun client(server: String = Server.shared.address, configure: ClientOptions.() -> Unit = {}) =
        Client(server, configure).closedAfter()

    suspend fun guest(configure: ClientOptions.() -> Unit = {}) =
        client(configure = configure).apply { signInAsGuest("Ann") }
}

fun scene(play: suspend Scene.() -> Unit) = runBlocking {
    val scene = Scene(this)
    try {
        scene.play()
    } finally {
        scene.opened.forEach(Closeable::close)
    }
}

suspend fun Client.sit(settings: Settings) = join(create(settings).matchId)

/** Has each table reveal its seed, and gives what the last one then sees. */
suspend fun start(vararg tables: Table) = tables.map { it.look() }.last()

/** Plays at random, checks that each version comes once, and gives the last update. */
suspend fun Table.playOut(each: suspend (Update) -> Unit = {}): Update {
    val random = Random(1)
    var last = Update.getDefaultInstance()
    watch(afterVersion = 0).collect { update ->
        assertEquals(last.version + 1, update.version)
        last = update
        each(update)
        if (update.isMyTurn) play(update.legal.moves().random(random), update.version)
    }
    assertEquals(Status.STATUS_FINISHED, last.status)
    return last
}

inline fun refused(reason: Reason, call: () -> Unit) =
    assertThrows<KozyrException> { call() }.also { assertEquals(reason, it.reason, it.message) }

inline fun faulted(cause: String, check: () -> Unit) {
    val message = assertThrows<OwnSeatException> { check() }.message.orEmpty()
    assertTrue(cause in message, message)
}
