package kozyr.client

import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.produceIn
import kotlinx.coroutines.withTimeout
import kozyr.v1.addBotRequest
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows
import kotlin.time.Duration.Companion.minutes
import kotlin.time.Duration.Companion.seconds

private const val NO_TIMEOUT = 3_600_000L

class LivenessTest {
    @Test
    fun `a dead connection is replaced`() = scene {
        for (session in listOf(false, true)) {
            assertTrue(connectionsAfter(session) { dropSilently() } > 1)
        }
    }

    @Test
    fun `a quiet connection is left alone`() = scene {
        assertEquals(1, connectionsAfter(session = false) { delay(7.seconds) })
    }

    @Test
    fun `a node that takes connections and says nothing is given up`() = scene {
        val client = client(silentNode().closedAfter().address) {
            attemptTimeoutMillis = NO_TIMEOUT
            retryForMillis = 0
        }
        val failure = assertThrows<KozyrException> {
            withTimeout(1.minutes) { client.create(DURAK) }
        }
        assertTrue("has gone silent" in failure.message, failure.message)
    }

    /** Checks that a call and an open watch both go on after [trouble]. */
    private suspend fun Scene.connectionsAfter(
        session: Boolean,
        trouble: suspend Relay.() -> Unit,
    ): Int = withTimeout(1.minutes) {
        val relay = Relay(Server.shared.address).closedAfter()
        val client = client(relay.address) {
            this.session = session
            attemptTimeoutMillis = NO_TIMEOUT
        }
        client.signInAsGuest()
        val id = client.create(DURAK).matchId
        val updates = client.table(id).watch().produceIn(this)
        updates.receive()
        relay.trouble()
        assertEquals(2, client.matches.addBot(addBotRequest { matchId = id }).match.version)
        assertEquals(2, updates.receive().version)
        updates.cancel()
        relay.connections
    }
}
