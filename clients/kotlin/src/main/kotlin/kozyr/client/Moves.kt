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

/** Whether the match waits on the viewer. With free throw-ins others may have a legal move too. */
val Update.isMyTurn: Boolean get() = hasLegal() && hasSeat() && seat in waitingOnList

/** A card as people write it, such as "10♥". */
val Card.text: String
    get() {
        if (this == Card.UNRECOGNIZED || this == Card.CARD_UNSPECIFIED) return "?"
        val rank = number % 16
        return "${"JQKA".getOrNull(rank - 11) ?: rank}${"♣♦♥♠"[number / 16 - 1]}"
    }

/** Every move that is allowed, each once. */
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
    if (take) add(durakMove { take = DurakMove.Take.getDefaultInstance() })
    if (passTurn) add(durakMove { passTurn = DurakMove.Pass.getDefaultInstance() })
}

private fun KozelLegal.moves(): List<KozelMove> =
    leadList.flatMap(::chosen).map { kozelMove { lead = it } } +
        coverings(beatList).map { kozelMove { beat = it } } +
        chosen(discard).map { kozelMove { discard = it } }

/** The subsets of a choice that are within its counts. */
private fun chosen(choice: Choice): List<Cards> = choice.cardsList
    .fold(listOf(emptySet<Card>())) { sets, card ->
        sets + sets.filter { it.size < choice.maxCount }.map { it + card }
    }
    .filter { it.isNotEmpty() && it.size >= choice.minCount }
    .map(::cardsOf)

/** The sets that take a different card from each cover. One set may pair off in several ways. */
private fun coverings(covers: List<Cover>): List<Cards> = covers
    .fold(listOf(emptySet<Card>())) { sets, cover ->
        sets.flatMap { set -> (cover.cardsList - set).map { set + it } }.distinct()
    }
    .filter { it.isNotEmpty() }
    .map(::cardsOf)

private fun cardsOf(set: Set<Card>) = Cards.newBuilder().addAllCards(set.sorted()).build()
