package kozyr.client

import io.grpc.Status
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.withTimeoutOrNull
import kozyr.v1.AddBotRequest
import kozyr.v1.Reason
import kozyr.v1.WatchResponse
import kozyr.v1.abortMatchRequest
import kozyr.v1.addBotRequest
import kozyr.v1.copy
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertNull
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows
import org.junit.jupiter.api.io.TempDir
import java.io.File
import java.security.KeyStore
import java.security.cert.CertificateFactory
import java.util.function.Consumer
import javax.net.ssl.SSLContext
import javax.net.ssl.SSLSocketFactory
import javax.net.ssl.TrustManagerFactory

class NetworkTest {
    @Test
    fun `a command whose answer is lost takes effect once`() = scene {
        val ids = mutableListOf<String>()
        val losses = mutableListOf(Status.UNAVAILABLE, Status.DEADLINE_EXCEEDED, Status.INTERNAL)
        val client = guest {
            meddle("AddBot", sent = { request, _ -> ids += (request as AddBotRequest).requestId }) {
                losses.removeFirstOrNull() ?: it
            }
        }
        val match = client.create(DURAK.copy { maxSeats = 6 })
        val request = addBotRequest { matchId = match.matchId }

        val versions = listOf(request, request, request.copy { requestId = "mine" })
            .map { client.matches.addBot(it).match.version }

        assertEquals(listOf(2, 3, 4), versions)
        assertEquals(listOf(4, 1, 1), ids.groupingBy { it }.eachCount().values.toList())
        assertTrue(Regex("""[\w-]{16}""").matches(ids.first()), ids.first())
        assertEquals("mine", ids.last())
    }

    @Test
    fun `the server's delay is honoured`() = scene {
        val strict = Server("--max-guest-sign-ins", "30").closedAfter()
        val impatient = client(strict.address) { retryForMillis = 0 }
        val refusal = refused(Reason.REASON_RATE_LIMITED) {
            repeat(1000) { impatient.signInAsGuest() }
        }
        assertTrue(refusal.retryDelayMillis in 1L..2000L)

        var attempts = 0
        val patient = client(strict.address) { meddle(null, sent = { _, _ -> attempts++ }) }
        repeat(2) { patient.signInAsGuest() }
        assertTrue(attempts <= 4, "$attempts attempts")
    }

    @Test
    fun `a match is played through cut connections`() = scene {
        val wire = Wire()
        val table = guest {
            configureChannel = Consumer { it.socketFactory(wire) }
        }.sit(AGAINST_BOT)
        table.playOut { if (it.version % 5 == 0 && it.version <= 25) wire.cut() }
        assertTrue(wire.sockets.size >= 3, "${wire.sockets.size} connections")
    }

    @Test
    fun `a watch that ends early is resumed`() = scene {
        val early = mutableListOf(Status.OK)
        val client = guest {
            meddle("Watch") {
                if ((it as WatchResponse).update.version ==
                    5
                ) {
                    early.removeFirstOrNull() ?: it
                } else {
                    it
                }
            }
        }
        client.sit(AGAINST_BOT).playOut()
        assertTrue(early.isEmpty())
    }

    @Test
    fun `a gap is an error`() = scene {
        val client = guest {
            meddle("Watch") { (it as WatchResponse).copy { update = update.copy { version++ } } }
        }
        val error = assertThrows<KozyrException> { client.sit(DURAK).watch(0).first() }
        assertEquals("The server sent version 2 after version 0", error.message)
    }

    @Test
    fun `an export that is cut starts afresh`() = scene {
        val host = guest()
        val table = host.sit(DURAK)
        host.matches.abortMatch(abortMatchRequest { matchId = table.matchId })
        val cuts = mutableListOf(Status.UNAVAILABLE)
        val client = guest { meddle("ExportMatch", ended = { cuts.removeFirstOrNull() ?: it }) }
        assertEquals(table.record(), client.table(table.matchId).record())
        assertTrue(cuts.isEmpty())
    }

    @Test
    fun `a player's data comes once through a cut`() = scene {
        val cuts = mutableListOf(Status.UNAVAILABLE)
        val client = guest { meddle("ExportPlayer", ended = { cuts.removeFirstOrNull() ?: it }) }
        val kinds = Regex(""""kind": "(\w+)"""").findAll(client.exportPlayer())
        assertEquals(listOf("export", "account"), kinds.map { it.groupValues[1] }.toList())
        assertTrue(cuts.isEmpty())
    }

    @Test
    fun `calls and streams fail over to a working node`() = scene {
        val faulty = listOf(brokenNode(), silentNode()).map { it.closedAfter().address }
        val addresses = (faulty + Server.shared.address).joinToString()
        val caller = client(addresses) { attemptTimeoutMillis = 1000 }
        val credentials = caller.signInAsGuest()
        val watcher = client(addresses) {
            attemptTimeoutMillis = 1000
            token = credentials.accessToken
        }
        assertEquals(1, watcher.table(caller.create(DURAK).matchId).watch().first().version)
    }

    @Test
    fun `retries end with their time, or when they are cancelled`() = scene {
        val address = brokenNode().closedAfter().address
        val failure = assertThrows<KozyrException> {
            client(address) { retryForMillis = 200 }.create(DURAK)
        }
        assertEquals(Status.Code.UNAVAILABLE to null, failure.code to failure.reason)
        assertTrue(address in failure.message, failure.message)

        val endless = client(address) { retryForMillis = Long.MAX_VALUE }
        assertNull(withTimeoutOrNull(200) { endless.create(DURAK) })
        assertNull(withTimeoutOrNull(200) { endless.table("").watch().first() })
    }

    @Test
    fun `TLS trusts the given roots, and does not retry a bad certificate`(@TempDir folder: File) =
        scene {
            val make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test " +
                "-addext subjectAltName=IP:127.0.0.1 -out cert -keyout key"
            output(*make.split(" ").toTypedArray(), folder = folder)
            val secure = Server("--tls-cert", "$folder/cert", "--tls-key", "$folder/key")
            val address = secure.closedAfter().address

            client(address) { tls = trusting(folder.resolve("cert")) }.signInAsGuest()

            val wary = client("https://$address") { retryForMillis = Long.MAX_VALUE }
            val failure = assertThrows<KozyrException> { wary.signInAsGuest() }
            assertTrue("certification path" in failure.message, failure.message)
        }
}

private fun trusting(pem: File): SSLSocketFactory {
    val root = pem.inputStream().use(CertificateFactory.getInstance("X.509")::generateCertificate)
    val store = KeyStore.getInstance(KeyStore.getDefaultType())
    store.load(null)
    store.setCertificateEntry("root", root)
    val trust = TrustManagerFactory.getInstance("PKIX").apply { init(store) }
    return SSLContext.getInstance("TLS").apply {
        init(null, trust.trustManagers, null)
    }.socketFactory
}
