package example

import kozyr.client.Client
import kozyr.client.isMyTurn
import kozyr.client.moves
import kozyr.v1.BotLevel
import kozyr.v1.durakRules
import kozyr.v1.rules
import kozyr.v1.seatPlan
import kozyr.v1.settings

suspend fun main() = Client(System.getenv("KOZYR_SERVER") ?: "127.0.0.1:50051").use { client ->
    client.signInAsGuest("Kotlin bot")
    val terms = settings {
        rules = rules { durak = durakRules {} }
        seats += listOf(seatPlan {}, seatPlan { bot = BotLevel.BOT_LEVEL_EASY })
    }
    val table = client.join(client.create(terms).matchId)
    table.watch().collect { update ->
        if (update.isMyTurn) table.play(update.legal.moves().random(), update.version)
        if (update.match.hasResult()) println("Place: ${update.match.result.getSeatPlaces(0)}")
    }
}
