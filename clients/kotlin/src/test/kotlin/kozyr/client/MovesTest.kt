package kozyr.client

import kozyr.v1.Card
import kozyr.v1.Legal
import kozyr.v1.choice
import kozyr.v1.cover
import kozyr.v1.durakLegal
import kozyr.v1.kozelLegal
import kozyr.v1.legal
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Test

private fun named(cards: String) = cards.split(" ").map { Card.valueOf("CARD_$it") }

private fun any(counts: IntRange, of: String) = choice {
    cards += named(of)
    minCount = counts.first
    maxCount = counts.last
}

private infix fun String.fallsTo(others: String) = cover {
    target = named(this@fallsTo).single()
    cards += named(others)
}

private fun Legal.written() = moves().map { move ->
    val verb = if (move.hasDurak()) move.durak.verbCase.name else move.kozel.verbCase.name
    val pair = with(move.durak) { if (hasBeat()) listOf(beat.target, beat.card) else emptyList() }
    val sets = with(move) {
        listOf(durak.attack, durak.transfer, durak.show, kozel.lead, kozel.beat, kozel.discard)
    }
    val cards = pair + sets.flatMap { it.cardsList }
    (listOf(verb.lowercase()) + cards.map { it.text }).joinToString(" ")
}.sorted().joinToString()

class MovesTest {
    @Test
    fun `a seat that has nothing legal has no moves`() {
        assertEquals("", legal {}.written())
    }

    @Test
    fun `a choice gives every subset within its counts`() {
        val thrower = durakLegal {
            attack += any(1..2, "7C 7D 7H")
            passTurn = true
        }
        assertEquals(
            "attack 7♣, attack 7♣ 7♥, attack 7♣ 7♦, attack 7♥, attack 7♦, attack 7♦ 7♥, pass_turn",
            legal { durak = thrower }.written(),
        )
    }

    @Test
    fun `a defender beats one card with one card, transfers, shows or takes`() {
        val defender = durakLegal {
            beat += "9C" fallsTo "TC AH"
            transfer = any(1..1, "9S")
            show = any(1..1, "9S")
            take = true
        }
        assertEquals(
            "beat 9♣ 10♣, beat 9♣ A♥, show 9♠, take, transfer 9♠",
            legal { durak = defender }.written(),
        )
    }

    @Test
    fun `a Kozel beat uses each card once, and a set that pairs off in two ways is one move`() {
        val follower = kozelLegal {
            beat += listOf("6C" fallsTo "7C KC AC", "QC" fallsTo "KC AC")
            discard = any(2..2, "7C KC")
        }
        assertEquals(
            "beat 7♣ A♣, beat 7♣ K♣, beat K♣ A♣, discard 7♣ K♣",
            legal { kozel = follower }.written(),
        )
    }
}
