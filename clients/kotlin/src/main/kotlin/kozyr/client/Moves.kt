@file:JvmName("Moves")

package kozyr.client

import kozyr.v1.Card
import kozyr.v1.Cards
import kozyr.v1.Choice
import kozyr.v1.Cover
import kozyr.v1.DurakLegal
import kozyr.v1.DurakMove
import kozyr.v1.DurakPair
import kozyr.v1.KozelLegal
import kozyr.v1.KozelMove
import kozyr.v1.Legal
import kozyr.v1.Move
import kozyr.v1.Update
import kozyr.v1.durakMove
import kozyr.v1.kozelMove
import kozyr.v1.move

private const val MOST_MOVES = 10_000

/** Whether the match waits on the viewer. With free throw-ins others may have a legal move too. */
val Update.isMyTurn: Boolean get() = hasLegal() && hasSeat() && seat in waitingOnList

/** A card as people write it, such as "10♥". */
val Card.text: String
    get() {
        if (this == Card.UNRECOGNIZED || this == Card.CARD_UNSPECIFIED) return "?"
        val rank = number % 16
        return "${"JQKA".getOrNull(rank - 11) ?: rank}${"♣♦♥♠"[number / 16 - 1]}"
    }

/**
 * Every move that is allowed, each once. Of a family of more than 10,000, which takes Durak without
 * a cap, it gives those of few cards.
 */
@JvmName("of")
fun Legal.moves(): List<Move> =
    durak.moves().map { move { durak = it } } + kozel.moves().map { move { kozel = it } }

private fun DurakLegal.moves(): List<DurakMove> = buildList {
    for (cards in attackList.flatMap(::chosen)) add(durakMove { attack = cards })
    for (cover in beatList) {
        for (card in cover.cardsList) {
            val pair = DurakPair.newBuilder().setTarget(cover.target).setCard(card)
            add(durakMove { beat = pair.build() })
        }
    }
    for (cards in chosen(transfer)) add(durakMove { transfer = cards })
    for (cards in chosen(show)) add(durakMove { show = cards })
    if (take) add(durakMove { take = DurakMove.Take.getDefaultInstance() })
    if (passTurn) add(durakMove { passTurn = DurakMove.Pass.getDefaultInstance() })
}

private fun KozelLegal.moves(): List<KozelMove> =
    leadList.flatMap(::chosen).map { kozelMove { lead = it } } +
        coverings(beatList).map { kozelMove { beat = it } } +
        chosen(discard).map { kozelMove { discard = it } }

/** The subsets of a choice that are within its counts. */
private fun chosen(choice: Choice): List<Cards> {
    val most = minOf(choice.maxCount, largestListed(choice.cardsCount))
    return choice.cardsList
        .fold(listOf(emptySet<Card>())) { sets, card ->
            sets + sets.filter { it.size < most }.map { it + card }
        }
        .filter { it.isNotEmpty() && it.size >= choice.minCount }
        .map(::cardsOf)
}

/** The size up to which the subsets of so many cards number no more than the limit. */
private fun largestListed(cards: Int): Int {
    var ways = 1
    var total = 0
    for (size in 0 until cards) {
        ways = ways * (cards - size) / (size + 1)
        total += ways
        if (total > MOST_MOVES) return size
    }
    return cards
}

/** The sets that take a different card from each cover. One set may pair off in several ways. */
private fun coverings(covers: List<Cover>): List<Cards> = covers
    .fold(listOf(emptySet<Card>())) { sets, cover ->
        sets.flatMap { set -> (cover.cardsList - set).map { set + it } }.distinct()
    }
    .filter { it.isNotEmpty() }
    .map(::cardsOf)

private fun cardsOf(set: Set<Card>) = Cards.newBuilder().addAllCards(set.sorted()).build()
