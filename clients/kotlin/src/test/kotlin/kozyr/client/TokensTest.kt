package kozyr.client

import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.toList
import kozyr.v1.Reason
import kozyr.v1.abortMatchRequest
import kozyr.v1.listMatchesRequest
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows
import java.io.IOException
import java.util.function.Consumer

class TokensTest {
    @Test
    fun `a guest's token is refreshed once for all calls`() = scene {
        val expired = Server.shared.token("player", "ann", "--ttl", "1")
        val stuck = client { token = expired }
        refused(Reason.REASON_TOKEN_EXPIRED) {
            repeat(600) {
                stuck.matches.listMatches(listMatchesRequest {})
                delay(100)
            }
        }
        val earlier = client().signInAsGuest()
        var refreshes = 0
        val client = client {
            token = expired
            refreshToken = earlier.refreshToken
            onCredentials = Consumer { refreshes++ }
            retryForMillis = 0
        }

        val creators = List(8) { async { client.create(DURAK).creator.subject } }.awaitAll()

        assertEquals(setOf(earlier.playerId), creators.toSet())
        assertEquals(1, refreshes)
    }

    @Test
    fun `a watch outlives its token`() = scene {
        val host = guest()
        val id = host.create(DURAK).matchId
        var renewals = 0
        val client = client {
            token = Server.shared.token("player", "ann", "--ttl", "2")
            tokenSource = TokenSource {
                renewals++
                host.matches.abortMatch(abortMatchRequest { matchId = id })
                Server.shared.token("player", "ann")
            }
        }
        assertEquals(listOf(1, 2), client.table(id).watch(0).toList().map { it.version })
        assertEquals(1, renewals)
    }

    @Test
    fun `a token source's error is the call's`() = scene {
        val client = client { tokenSource = TokenSource { throw IOException("signed out") } }
        assertEquals("signed out", assertThrows<IOException> { client.create(DURAK) }.message)
    }
}
