package kozyr.client

import com.google.protobuf.duration
import com.google.protobuf.timestamp
import io.grpc.Status
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.onEach
import kotlinx.coroutines.flow.toList
import kozyr.v1.Emote
import kozyr.v1.FeedEvent
import kozyr.v1.Friend
import kozyr.v1.GrantedEntry.State
import kozyr.v1.QuickMatchRequest
import kozyr.v1.Reason
import kozyr.v1.Signal
import kozyr.v1.Tournament
import kozyr.v1.TournamentTermsKt
import kozyr.v1.addFriendRequest
import kozyr.v1.cancelEntryRequest
import kozyr.v1.cancelTournamentRequest
import kozyr.v1.copy
import kozyr.v1.createRecoveryCodeRequest
import kozyr.v1.createTournamentRequest
import kozyr.v1.getPlayerRequest
import kozyr.v1.grantEntryRequest
import kozyr.v1.joinTournamentRequest
import kozyr.v1.listGrantedEntriesRequest
import kozyr.v1.pool
import kozyr.v1.quickMatchRequest
import kozyr.v1.setTenantPolicyRequest
import kozyr.v1.tenantPolicy
import kozyr.v1.tournamentTerms
import kozyr.v1.watchTournamentRequest
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test

class PlatformTest {
    @Test
    fun `a guest moves to another device`() = scene {
        val code = guest().players.createRecoveryCode(createRecoveryCodeRequest {}).recoveryCode
        val phone = client()
        val credentials = phone.recoverGuest(code)
        val player = phone.players.getPlayer(getPlayerRequest {}).player
        assertEquals(credentials.playerId to "Ann", player.playerId to player.displayName)
    }

    @Test
    fun `a quick match keeps its ticket across a cut`() = scene {
        val request = quickMatchRequest { rules = DURAK.rules }
        val ids = mutableListOf<String>()
        val resumed = CompletableDeferred<Unit>()
        val client = guest {
            meddle("QuickMatch", { sent, _ -> ids += (sent as QuickMatchRequest).requestId }) {
                if (ids.size == 1) Status.UNAVAILABLE else it.also { resumed.complete(Unit) }
            }
        }
        val partners = async {
            resumed.await()
            guest().quickMatch(request)
        }

        val table = client.join(client.quickMatch(request).matchId)

        assertEquals(partners.await().matchId, table.matchId)
        assertEquals(listOf(16), ids.distinct().map { it.length })
    }

    @Test
    fun `friends are ranked, and an arena is watched through a cut`() = scene {
        var messages = 0
        val options = ClientOptions().apply {
            token = Server.shared.token("platform", "club", "--tenant", "club")
            meddle("WatchTournament") { if (++messages == 1) Status.UNAVAILABLE else it }
        }
        // The blocking face goes through the other, so this tries both.
        val club = BlockingClient(Server.shared.address, options).closedAfter()
        val states = listOf("ann" to "boris", "boris" to "ann").map { (player, friend) ->
            val request = addFriendRequest {
                playerId = player
                friendId = friend
            }
            club.friends.addFriend(request).state
        }
        assertEquals(Friend.State.STATE_FRIEND, states.last())

        val matchId = club.create(DURAK).matchId
        val (_, his) = listOf("ann", "boris").map { club.join(matchId, playerId = it) }
        his.play(RESIGNATION, his.look().version)
        val boris = club.players.getPlayer(getPlayerRequest { playerId = "boris" }).player
        assertEquals(2, boris.getStats(0).rank)

        val signedArena = tournamentTerms {
            name = "Arena"
            rules = DURAK.rules
            signedPlay = true
            arena = TournamentTermsKt.arena { duration = duration { seconds = 3600 } }
            startTime = timestamp { seconds = 1 }
        }
        val id = club.tournaments.createTournament(createTournamentRequest { terms = signedArena })
            .tournament.tournamentId
        val signUp = joinTournamentRequest {
            tournamentId = id
            playerId = "ann"
        }
        club.tournaments.joinTournament(signUp)
        val callOff = cancelTournamentRequest { tournamentId = id }
        var status: Tournament.Status? = null
        club.watchTournament(watchTournamentRequest { tournamentId = id }) {
            status = it.tournament.status
            if (status == Tournament.Status.STATUS_RUNNING) {
                club.tournaments.cancelTournament.blocking(callOff)
            }
        }
        assertEquals(Tournament.Status.STATUS_CANCELLED, status)
    }

    @Test
    fun `an entry is used by a match, or released`() = scene {
        fun jwt(role: String, name: String) = Server.shared.token(role, name, "--tenant", "stakes")
        val (ann, boris) = listOf("ann", "boris").map { client { token = jwt("player", it) } }
        var grants = 0
        val shop = client {
            token = jwt("backend", "shop")
            meddle("GrantEntry") { if (++grants == 1) Status.UNAVAILABLE else it }
        }
        suspend fun grant(hold: String, player: String) = shop.lobby.grantEntry(
            grantEntryRequest {
                holdId = hold
                playerId = player
                pool = "gold"
                expireTime = timestamp { seconds = System.currentTimeMillis() / 1000 + 3600 }
            },
        )
        val staked = tenantPolicy {
            pools["gold"] = pool {
                entryRequired = true
                rules = DURAK.rules
            }
        }
        shop.lobby.setTenantPolicy(setTenantPolicyRequest { policy = staked })
        val gold = quickMatchRequest { pool = "gold" }
        refused(Reason.REASON_ENTRY_REQUIRED) { ann.quickMatch(gold) }

        val holds = mapOf("ann" to "hold-ann", "boris" to "hold-boris")
        for ((player, hold) in holds) grant(hold, player)
        val tables = listOf(ann, boris).map { async { it.join(it.quickMatch(gold).matchId) } }
        val (hers, his) = tables.awaitAll()
        hers.play(RESIGNATION, start(his, hers).version)
        hers.checkOwnSeat()

        val events = shop.events(stopAtEnd = true).toList()
        val used = events.filter { it.type == "kozyr.entry.used" }.map { it.entry }
        val ending = events.single { it.type == "kozyr.match.finished" }.match
        assertEquals(holds.values.toList(), used.map { it.holdId }.sorted())
        assertEquals(holds, ending.seatsList.associate { it.playerId to it.holdId })

        grant("spare", "ann")
        val cancel = cancelEntryRequest { holdId = "spare" }
        refused(Reason.REASON_ENTRY_NOT_FOUND) { boris.lobby.cancelEntry(cancel) }
        shop.lobby.cancelEntry(cancel)
        val asked = listGrantedEntriesRequest { holdIds += listOf("hold-ann", "spare") }
        val listed = shop.lobby.listGrantedEntries(asked).entriesList
        assertEquals(listOf(State.STATE_USED, State.STATE_RELEASED), listed.map { it.state })
    }

    @Test
    fun `the inbox begins again after a cut`() = scene {
        var messages = 0
        val client = guest {
            meddle("WatchInbox") { if (++messages == 2) Status.UNAVAILABLE else it }
        }
        var id = ""

        val news = client.inbox()
            .onEach { if (id.isEmpty()) id = client.sit(DURAK).matchId }
            .first { it.itemsCount > 0 }

        assertEquals(true to id, news.complete to news.getItems(0).match.matchId)
    }

    @Test
    fun `a table chats, with and without a session`() = scene {
        for (onSession in listOf(false, true)) {
            val table = guest { session = onSession }.sit(DURAK)
            val heard = CompletableDeferred<Signal>()
            val watching = async {
                table.watchWithSignals { heard.complete(it) }.collect {
                    table.sendSignal(Emote.EMOTE_HELLO)
                }
            }

            assertEquals(Emote.EMOTE_HELLO, heard.await().emote)
            refused(Reason.REASON_SIGNAL_NOT_ALLOWED) { table.sendSignal("Hi") }
            refused(Reason.REASON_MATCH_NOT_STARTED) { table.reclaim() }
            watching.cancel()
        }
    }

    @Test
    fun `each message is heard once, through cuts and after the end`() = scene {
        for (onSession in listOf(false, true)) {
            var answers = 0
            val speaker = guest {
                meddle("SendSignal") { if (++answers == 1) Status.UNAVAILABLE else it }
            }
            val relay = Relay(Server.shared.address).closedAfter()
            val listener = client(relay.address) { session = onSession }
            listener.signInAsGuest("Boris")
            val hers = speaker.sit(DURAK.copy { maxSeats = 2 })
            val his = listener.join(hers.matchId)
            hers.sendSignal(Emote.EMOTE_HELLO)
            val heard = Channel<Emote>(Channel.UNLIMITED)
            val watching = async {
                his.watchWithSignals(afterEnd = true) { heard.trySend(it.emote) }.toList()
            }

            assertEquals(Emote.EMOTE_HELLO, heard.receive())
            hers.play(RESIGNATION, 3)
            relay.cut()
            hers.sendSignal(Emote.EMOTE_WELL_PLAYED)
            assertEquals(Emote.EMOTE_WELL_PLAYED, heard.receive())
            hers.sendSignal(Emote.EMOTE_THANKS)
            assertEquals(Emote.EMOTE_THANKS, heard.receive())
            assertEquals(1, his.watchWithSignals {}.toList().size)
            watching.cancel()
        }
    }

    @Test
    fun `a platform plays for a player, and reads the feed through a cut`() = scene {
        val jwt = Server.shared.token("platform", "shop", "--tenant", "shop")
        val shop = client { token = jwt }
        var messages = 0
        val reader = client {
            token = jwt
            meddle("Subscribe") { if (++messages == 2) Status.UNAVAILABLE else it }
        }
        val id = shop.create(AGAINST_BOT).matchId

        val seen = mutableListOf<FeedEvent>()
        reader.events()
            .onEach { seen += it }
            .onEach {
                if (it.type ==
                    "kozyr.match.created"
                ) {
                    shop.join(id, playerId = "a").playOut()
                }
            }
            .first { it.type == "kozyr.match.finished" }

        assertTrue(messages > 2)
        assertEquals((1..seen.size).map { "$it" }, seen.map { it.cursor })
        assertEquals(seen.drop(1), shop.events(afterCursor = "1", stopAtEnd = true).toList())
    }
}
