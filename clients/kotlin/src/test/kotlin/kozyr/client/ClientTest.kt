package kozyr.client

import com.google.protobuf.ByteString
import com.google.protobuf.MessageLite
import io.grpc.Metadata
import io.grpc.MethodDescriptor
import io.grpc.Status
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.flow.count
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.flow
import kozyr.v1.AuditServiceGrpc
import kozyr.v1.FeedServiceGrpc
import kozyr.v1.FriendServiceGrpc
import kozyr.v1.GetMatchResponse
import kozyr.v1.LobbyServiceGrpc
import kozyr.v1.MatchKt
import kozyr.v1.MatchServiceGrpc
import kozyr.v1.PlayerServiceGrpc
import kozyr.v1.Reason
import kozyr.v1.TournamentServiceGrpc
import kozyr.v1.Update
import kozyr.v1.copy
import kozyr.v1.getMatchRequest
import kozyr.v1.listSigningKeysRequest
import kozyr.v1.sessionCommand
import kozyr.v1.sessionRequest
import kozyr.v1.watchRequest
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertFalse
import org.junit.jupiter.api.Assertions.assertNull
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows
import org.junit.jupiter.api.io.TempDir
import java.io.File

class ClientTest {
    @Test
    fun `a refusal is typed`() = scene {
        val client = guest()
        val request = getMatchRequest {
            matchId = client.create(DURAK).matchId
            version = 99
        }
        val refusal = refused(Reason.REASON_VERSION_NOT_FOUND) { client.matches.getMatch(request) }
        assertEquals(Status.Code.OUT_OF_RANGE, refusal.code)
        assertEquals("VERSION_NOT_FOUND", refusal.reasonName)
        assertEquals("99", refusal.metadata["version"])
        assertTrue("99" in refusal.message)
        assertFalse(refusal.isLostRace)
    }

    @Test
    fun `a move carries the version that was seen`() = scene {
        val table = guest().sit(AGAINST_BOT)
        var first: Update? = null
        var refusal: KozyrException? = null
        table.playOut { update ->
            if (!update.isMyTurn || refusal != null) return@playOut
            val old = first ?: update.also { first = it }
            if (update.view.stockSize < old.view.stockSize) {
                val move = update.legal.moves().first()
                refusal = refused(Reason.REASON_STALE_MOVE) { table.play(move, old.version) }
            }
        }
        assertEquals(true, refusal?.isLostRace)
    }

    @Test
    fun `the record and the receipts verify`(@TempDir folder: File) = scene {
        val table = guest().sit(AGAINST_BOT)
        val last = table.playOut()
        assertEquals(last.version, table.watch(0).count())
        assertEquals(0, table.watch(last.version).count())
        assertEquals(2, table.receipts.size)
        assertEquals(32, table.seed?.size())
        assertEquals(table.seed, last.match.seeds.getSeatSeeds(0))

        folder.resolve("match.toml").writeText(table.record())
        folder.resolve("receipts").writeText(table.receiptsJson())
        output(KOZYR, "verify", "match.toml", "--receipt", "receipts", folder = folder)
    }

    @Test
    fun `a bad commitment is not joined`() = scene {
        val host = guest()
        val (honest, other) = List(2) { host.create(DURAK) }
        val zeros = ByteString.copyFrom(ByteArray(32))
        val lies = listOf<Pair<String, MatchKt.Dsl.() -> Unit>>(
            "no commitment" to { clearCommitment() },
            "not trusted" to { commitment = commitment.copy { keyId = "0123456789abcdef" } },
            "signature is wrong" to { commitment = commitment.copy { seedHash = zeros } },
            "signature is wrong" to { commitment = commitment.copy { signature = zeros } },
            "signature is wrong" to { commitment = other.commitment },
            "not those that were signed" to { settings = settings.copy { hints = true } },
            "another match" to {
                matchId = other.matchId
                commitment = other.commitment
            },
        )
        for ((cause, lie) in lies) {
            val client = guest {
                meddle("GetMatch") { (it as GetMatchResponse).copy { match = match.copy(lie) } }
            }
            val error = assertThrows<CommitmentException> { client.join(honest.matchId) }
            assertTrue(cause in error.message.orEmpty(), error.message)
        }
        assertEquals(1, host.table(honest.matchId).watch().first().version)
    }

    @Test
    fun `only a pinned key is trusted`() = scene {
        val host = guest()
        val id = host.create(DURAK).matchId
        val key = host.audit.listSigningKeys(listSigningKeysRequest {}).getKeys(0).publicKey
        assertThrows<CommitmentException> { guest { keys = listOf(ByteArray(32)) }.join(id) }
        assertEquals(id, guest { keys = listOf(key.toByteArray()) }.join(id).matchId)
    }

    @Test
    fun `an invite code seats a player once`() = scene {
        val match = guest().create(DURAK.copy { inviteOnly = true })
        val friend = guest()
        assertEquals(match.matchId, friend.join("", match.inviteCode, seat = 1).matchId)
        val again = friend.join(match.matchId)
        assertNull(again.seed)
        assertEquals(2 to 1, again.watch().first().let { it.version to it.seat })
    }

    @Test
    fun `a session is signed in, and its errors are typed`() = scene {
        val client = guest()
        val request = watchRequest { matchId = client.sit(DURAK).matchId }
        val requests = flow {
            emit(sessionRequest { commands += sessionCommand { watch = request } })
            awaitCancellation()
        }
        assertEquals(2, client.matches.session(requests).first().getReplies(0).update.version)
        refused(Reason.REASON_TOKEN_MISSING) { client().matches.session(requests).first() }
    }

    @Test
    fun `every unary call of the API is there, with its request id and its header`() = scene {
        lateinit var sent: Pair<Any, Metadata>
        val client =
            client { meddle(null, sent = { request, headers -> sent = request to headers }) }
        val header = Metadata.Key.of("kozyr-match-id", Metadata.ASCII_STRING_MARSHALLER)
        val id = "0".repeat(32)
        val services = mapOf(
            client.matches to MatchServiceGrpc.getServiceDescriptor(),
            client.audit to AuditServiceGrpc.getServiceDescriptor(),
            client.players to PlayerServiceGrpc.getServiceDescriptor(),
            client.lobby to LobbyServiceGrpc.getServiceDescriptor(),
            client.feed to FeedServiceGrpc.getServiceDescriptor(),
            client.tournaments to TournamentServiceGrpc.getServiceDescriptor(),
            client.friends to FriendServiceGrpc.getServiceDescriptor(),
        )
        for ((service, descriptor) in services) {
            for (method in descriptor.methods.filter { it.type.serverSendsOneMessage() }) {
                val name = method.bareMethodName.orEmpty().replaceFirstChar(Char::lowercase)
                val marshaller = method.requestMarshaller as MethodDescriptor.PrototypeMarshaller
                val builder = (marshaller.messagePrototype as MessageLite).toBuilder()
                val namesMatch = builder.send("setMatchId", id) != null

                @Suppress("UNCHECKED_CAST")
                val call = service.javaClass.getField(name).get(service) as Call<Any, Any>
                runCatching { call(builder.build()) }

                assertEquals(builder.build().javaClass, sent.first.javaClass, name)
                assertEquals(id.takeIf { namesMatch }, sent.second[header], name)
                sent.first.send("getRequestId")?.let { assertEquals(16, "$it".length, name) }
            }
        }
    }

    @Test
    fun `bad input fails at once`() = scene {
        for (address in listOf("", "a:1,", "a:0", "a:99999", "ftp://a:1", "a:1/path", "a b")) {
            assertThrows<IllegalArgumentException>(address) { Client(address) }
        }
        val error = assertThrows<IllegalArgumentException> {
            client { token = "top\nsecret" }.create(DURAK)
        }
        assertEquals("The token is not a JWT", error.message)
        val closed = guest().apply { close() }
        val failure = assertThrows<KozyrException> { closed.create(DURAK) }
        assertEquals("The client is closed", failure.message)
    }
}

/** Calls a method by its name, if there is one. */
private fun Any.send(name: String, vararg arguments: Any) =
    javaClass.methods.find { it.name == name }?.invoke(this, *arguments)
