package kozyr.client

import com.google.protobuf.kotlin.toByteString
import kozyr.v1.Card
import kozyr.v1.DurakMove
import kozyr.v1.cards
import kozyr.v1.durakMove
import kozyr.v1.durakPair
import kozyr.v1.entry
import kozyr.v1.move
import org.junit.jupiter.api.Assertions.assertArrayEquals
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertFalse
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test
import java.io.File
import kotlin.io.encoding.Base64

private val VECTORS = File("../../tests/vectors")

/** The values of a key, in JSON or in TOML. */
private fun String.values(key: String) =
    Regex("""\b$key"?(?::| =) "?([^",\n]*)""").findAll(this).map { it.groupValues[1] }.toList()

private fun String.bytes(key: String) = values(key).first().hexToByteArray()

private val SEVENS = listOf(23, 39).map(Card::forNumber)
private val MOVES = mapOf(
    "attack 7C 7D" to durakMove { attack = cards { cards += SEVENS } },
    "beat 7C 9C" to durakMove {
        beat = durakPair {
            target = SEVENS.first()
            card = Card.forNumber(25)
        }
    },
    "take" to durakMove { take = DurakMove.Take.getDefaultInstance() },
).mapValues { move { durak = it.value } } + ("resign" to RESIGNATION)

class VectorsTest {
    @Test
    fun `signed play follows the vectors`() {
        val all = VECTORS.resolve("primitives.json").readText()
        val id = all.values("id").first()
        val play = all.substringAfter("\"signed_play\"")
        val (version, seat) = listOf("seen_version", "seat").map { play.values(it).first().toInt() }
        val hash = all.substringAfter("\"links\"").values("hash")[version - 1].hexToByteArray()
        val key = play.bytes("public_key").toByteString()
        val commands = play.substringAfter("[").substringBefore("]").split("{").drop(1)

        assertArrayEquals(play.bytes("seed_hash"), seedHash(id, play.bytes("seed")))
        assertTrue(commands.isNotEmpty())
        for (command in commands) {
            val kind = command.values("kind").single()
            val content = when (kind) {
                "play" -> MOVES.getValue(command.values("move").single()).toByteArray()
                "reveal" -> play.bytes("seed")
                else -> ByteArray(0)
            }
            val statement = commandStatement(id, version, hash.toByteString(), seat, kind, content)
            val signature = command.bytes("signature").toByteString()
            assertArrayEquals(command.bytes("statement"), statement, command)
            assertTrue(isSignedByDevice(key, statement, signature), command)
            assertFalse(isSignedByDevice(key, statement + 0, signature), command)
        }
    }

    @Test
    fun `a short number and one with its top bit set go to DER and back`() {
        val signature = "00".repeat(31) + "01" + "ff".repeat(32)
        val der = "3026" + "020101" + "022100" + "ff".repeat(32)
        assertEquals(der, toDer(signature.hexToByteArray()).toHexString())
        assertEquals(signature, fromDer(der.hexToByteArray()).toHexString())
    }

    // These logs need a dishonest server or a long wait.
    @Test
    fun `a claim is held against the exported logs`() {
        fun check(export: String, joinedIn: Int, sentSeed: Boolean = true) {
            val text = VECTORS.resolve("$export.toml").readText()
            val bodies = text.values("body").map { Base64.decode(it).toByteString() }
            val log = MatchLog(text.values("id").first(), bodies.map { entry { body = it } })
            val joined = log.bodies[joinedIn - 1].getEvents(0).joined
            Claim(joined.playerId, joined.device.publicKey, wasSeated = true, sentSeed)
                .checkAgainst(log)
        }

        check("good/signed-seed-withheld", joinedIn = 2)
        check("good/signed-seed-withheld", joinedIn = 3, sentSeed = false)
        faulted("blamed for a seed") { check("good/signed-seed-withheld", joinedIn = 3) }
        faulted("version 6, it is a move") { check("bad/signed-forged-move", joinedIn = 2) }
        check("bad/signed-forged-move", joinedIn = 3)
    }
}
