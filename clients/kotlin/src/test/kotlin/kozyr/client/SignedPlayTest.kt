package kozyr.client

import com.google.protobuf.ByteString
import kotlinx.coroutines.flow.first
import kozyr.v1.BotLevel
import kozyr.v1.ChangeDeviceResponse
import kozyr.v1.Entry
import kozyr.v1.GetMatchResponse
import kozyr.v1.JoinMatchResponse
import kozyr.v1.ListEntriesResponse
import kozyr.v1.Reason
import kozyr.v1.ReclaimSeatRequest
import kozyr.v1.RevealSeedRequest
import kozyr.v1.Status
import kozyr.v1.addBotRequest
import kozyr.v1.copy
import kozyr.v1.listEntriesResponse
import kozyr.v1.receipt
import kozyr.v1.startMatchRequest
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows
import org.junit.jupiter.api.io.TempDir
import java.io.File

private val FOR_TWO = DURAK.copy {
    signedPlay = true
    minSeats = 2
    maxSeats = 2
}
private val WITH_BOT = AGAINST_BOT.copy { signedPlay = true }
private val ZEROS = ByteString.copyFrom(ByteArray(32))

/** A guest, who may connect from several devices. */
private class Player(private val scene: Scene, private val jwt: String) {
    fun device(folder: File? = null, configure: ClientOptions.() -> Unit = {}) = scene.client {
        token = jwt
        deviceFolder = folder
        configure()
    }
}

private suspend fun Scene.player() = Player(this, client().signInAsGuest("Ann").accessToken)

class SignedPlayTest {
    @Test
    fun `a signed match is played out, over calls and over a session`() = scene {
        for (onSession in listOf(false, true)) {
            val client = guest { session = onSession }
            val id = client.create(FOR_TWO.copy { maxSeats = 4 }).matchId
            val table = client.join(id, seat = 3) // The lock moves it to seat 1.
            val bot = addBotRequest {
                matchId = id
                level = BotLevel.BOT_LEVEL_EASY
            }
            client.matches.addBot(bot)
            client.matches.startMatch(startMatchRequest { matchId = id })

            val last = table.playOut()

            table.checkOwnSeat()
            assertEquals(table.seed, last.match.seeds.getSeatSeeds(1))
        }
    }

    @Test
    fun `a folder carries the seat through a restart`(@TempDir folder: File) = scene {
        val ann = player()
        val id = ann.device(folder).use { it.sit(FOR_TWO).matchId }
        val afterHisSeed = guest().join(id).look().version

        val table = ann.device(folder).table(id)
        table.watch(afterHisSeed).first { it.status == Status.STATUS_PLAYING }
        table.play(RESIGNATION, 1)

        ann.device(folder).table(id).checkOwnSeat()
    }

    @Test
    fun `a second device takes the seat before the lock`() = scene {
        val ann = player()
        val first = ann.device().sit(FOR_TWO)
        val second = ann.device().join(first.matchId)
        guest().join(first.matchId)

        second.play(RESIGNATION, start(first, second).version)

        second.checkOwnSeat()
        faulted("version 3, your seat has a key") { first.checkOwnSeat() }
    }

    @Test
    fun `a second device takes the seat when it moves`() = scene {
        val ann = player()
        val first = ann.device().sit(WITH_BOT)
        val turn = first.watch().first { it.isMyTurn }
        val phone = ann.device()
        val opened = phone.join(first.matchId)
        assertEquals(turn.version, first.look().version)
        assertThrows<IllegalStateException> { opened.checkOwnSeat() }
        refused(Reason.REASON_NO_STAND_IN) { opened.reclaim() }

        // This table has seen nothing, and the version that it answers is no longer the latest.
        val table = phone.table(first.matchId)
        table.play(turn.legal.moves().first(), turn.version)
        table.play(RESIGNATION, turn.version)

        table.checkOwnSeat()
        faulted("your seat has a key") { first.checkOwnSeat() }
    }

    @Test
    fun `a reclaim is signed`() = scene {
        lateinit var sent: ReclaimSeatRequest
        val other = guest().sit(FOR_TWO)
        val table = guest { meddle("ReclaimSeat", { q, _ -> sent = q as ReclaimSeatRequest }) }
            .join(other.matchId)
        val latest = start(other)

        refused(Reason.REASON_NO_STAND_IN) { table.reclaim() }

        val statement =
            commandStatement(table.matchId, latest.version, latest.hash, 1, "reclaim", ByteArray(0))
        assertEquals(latest.version, sent.seenVersion)
        assertTrue(isSignedByDevice(latest.match.getSeats(1).publicKey, statement, sent.signature))
    }

    @Test
    fun `a platform signs only for the seats that it holds`() = scene {
        val shop = client { token = Server.shared.token("platform", "shop") }
        val own = guest().sit(FOR_TWO)
        val forHer = shop.join(own.matchId, playerId = own.look().match.getSeats(0).playerId)
        shop.join(own.matchId, playerId = "boris")
        forHer.play(RESIGNATION, start(own).version)
        faulted("did not sign") { own.checkOwnSeat() }

        val id = shop.create(FOR_TWO).matchId
        val (ann, boris) = listOf("ann", "boris").map { shop.join(id, playerId = it) }
        boris.play(RESIGNATION, start(ann).version)
        ann.checkOwnSeat()
        boris.checkOwnSeat()
    }

    @Test
    fun `a server that reopens a table gets no second deal`(@TempDir folder: File) = scene {
        val ann = player()
        val id = guest().sit(FOR_TWO).matchId
        ann.device(folder).join(id)
        val sent = mutableListOf<Any>()
        suspend fun joinShown(lie: GetMatchResponse.Builder.() -> Unit) = ann.device(folder) {
            meddle(null, { request, _ -> sent += request }) {
                if (it is GetMatchResponse) it.toBuilder().apply(lie).build() else it
            }
        }.join(id)

        assertThrows<CommitmentException> {
            joinShown {
                match = match.copy { seatsLocked = false }
                update = update.copy { clearSeat() }
            }
        }
        assertThrows<CommitmentException> {
            joinShown {
                match = match.copy {
                    seatsLocked = false
                    seats[1] = seats[1].copy { clearPublicKey() }
                }
            }
        }
        joinShown { match = match.copy { seats[1] = seats[1].copy { seeded = false } } }

        val lockedIn = 3
        assertEquals(lockedIn, sent.filterIsInstance<RevealSeedRequest>().single().seenVersion)
    }

    @Test
    fun `a later version in the join's answer hides no other key`() = scene {
        val ann = player()
        val phone = ann.device {
            meddle("JoinMatch") {
                (it as JoinMatchResponse).copy { match = match.copy { version = 4 } }
            }
        }
        val id = phone.sit(FOR_TWO).matchId
        ann.device().join(id)
        val table = phone.join(id) // Her key is back in version 4.
        guest().join(id)

        table.play(RESIGNATION, start(table).version)

        faulted("version 3, your seat has a key") { table.checkOwnSeat() }
    }

    @Test
    fun `a server that shows an open table after the start is caught`(@TempDir folder: File) =
        scene {
            val ann = player()
            val id = ann.device().sit(WITH_BOT).matchId
            ann.device(folder) {
                meddle("GetMatch") {
                    (it as GetMatchResponse).copy {
                        match = match.copy {
                            status = Status.STATUS_WAITING
                            seatsLocked = false
                        }
                    }
                }
            }.join(id)
            val table = ann.device(folder).table(id)

            table.play(RESIGNATION, start(table).version)

            faulted("starts without this device's key") { table.checkOwnSeat() }
        }

    @Test
    fun `a log that never gives the seat this key fails`() = scene {
        val ann = player()
        val id = ann.device().sit(WITH_BOT).matchId
        val table = ann.device {
            meddle("ChangeDevice") {
                (it as ChangeDeviceResponse).copy {
                    match = match.copy { seats[0] = seats[0].copy { playerId = "nobody" } }
                }
            }
        }.table(id)

        table.play(RESIGNATION, start(table).version)

        faulted("never had this device's key") { table.checkOwnSeat() }
    }

    @Test
    fun `no seed is sent for a forged receipt`() = scene {
        val sent = mutableListOf<Any>()
        val client = guest {
            meddle(null, { request, _ -> sent += request }) {
                if (it !is GetMatchResponse) return@meddle it
                it.copy { update = update.copy { receipt = receipt.copy { hash = ZEROS } } }
            }
        }
        assertThrows<CommitmentException> { client.sit(WITH_BOT) }
        assertTrue(sent.none { it is RevealSeedRequest })
    }

    @Test
    fun `a server that refuses the seed's signature is not trusted`() = scene {
        val client = guest {
            meddle("GetMatch") {
                (it as GetMatchResponse).copy {
                    match = match.copy { seats[1] = seats[0] }
                    update = update.copy { seat = 1 }
                }
            }
        }
        assertThrows<CommitmentException> { client.sit(WITH_BOT) }
    }

    @Test
    fun `only the log that was signed passes the check`(@TempDir folder: File) = scene {
        val ann = player()
        val table = ann.device(folder).sit(WITH_BOT)
        table.play(RESIGNATION, 1)
        suspend fun checkShown(lie: (List<Entry>) -> List<Entry>) = ann.device(folder) {
            meddle("ListEntries") {
                listEntriesResponse { entries += lie((it as ListEntriesResponse).entriesList) }
            }
        }.table(table.matchId).checkOwnSeat()

        faulted("no trusted key") { checkShown { it.take(1) + it.drop(2) } }
        faulted("before the match's end") { checkShown { it.take(3) } }

        val forked = receipt {
            version = 2
            hash = ZEROS
        }
        folder.walk().single { it.isFile && ".lock." in it.parent }.writeBytes(forked.toByteArray())
        faulted("another history") { table.checkOwnSeat() }
    }
}
