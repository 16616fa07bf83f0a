package kozyr

import (
	"fmt"
	"slices"

	"kozyr/client/kozyrv1"
)

const mostMoves = 10_000

// IsMyTurn says whether the match waits on the viewer. With free throw-ins, a seat that is not
// waited on may have a legal move too.
func IsMyTurn(update *kozyrv1.Update) bool {
	return update.GetLegal() != nil && update.Seat != nil && slices.Contains(update.WaitingOn, *update.Seat)
}

// CardText writes a card as people do, such as "10♥".
func CardText(card kozyrv1.Card) string {
	suit, rank := int(card>>4), int(card&15)
	if suit < 1 || suit > 4 || rank < 2 || rank > 14 {
		return "?"
	}
	symbol := []rune("♣♦♥♠")[suit-1]
	if rank > 10 {
		return fmt.Sprintf("%c%c", "JQKA"[rank-11], symbol)
	}
	return fmt.Sprintf("%d%c", rank, symbol)
}

// LegalMoves gives every move that legal allows, each once. Of a family of more than 10,000,
// which takes Durak without a cap, it gives those of few cards.
func LegalMoves(legal *kozyrv1.Legal) []*kozyrv1.Move {
	var moves []*kozyrv1.Move
	for _, move := range durakMoves(legal.GetDurak()) {
		moves = append(moves, &kozyrv1.Move{Kind: &kozyrv1.Move_Durak{Durak: move}})
	}
	for _, move := range kozelMoves(legal.GetKozel()) {
		moves = append(moves, &kozyrv1.Move{Kind: &kozyrv1.Move_Kozel{Kozel: move}})
	}
	return moves
}

func durakMoves(legal *kozyrv1.DurakLegal) (moves []*kozyrv1.DurakMove) {
	for _, cards := range chosen(legal.GetAttack()...) {
		moves = append(moves, &kozyrv1.DurakMove{Verb: &kozyrv1.DurakMove_Attack{Attack: cards}})
	}
	for _, cover := range legal.GetBeat() {
		for _, card := range cover.Cards {
			pair := &kozyrv1.DurakPair{Target: cover.Target, Card: card}
			moves = append(moves, &kozyrv1.DurakMove{Verb: &kozyrv1.DurakMove_Beat{Beat: pair}})
		}
	}
	for _, cards := range chosen(legal.GetTransfer()) {
		moves = append(moves, &kozyrv1.DurakMove{Verb: &kozyrv1.DurakMove_Transfer{Transfer: cards}})
	}
	for _, cards := range chosen(legal.GetShow()) {
		moves = append(moves, &kozyrv1.DurakMove{Verb: &kozyrv1.DurakMove_Show{Show: cards}})
	}
	if legal.GetTake() {
		moves = append(moves, &kozyrv1.DurakMove{Verb: &kozyrv1.DurakMove_Take_{Take: &kozyrv1.DurakMove_Take{}}})
	}
	if legal.GetPassTurn() {
		moves = append(moves, &kozyrv1.DurakMove{Verb: &kozyrv1.DurakMove_PassTurn{PassTurn: &kozyrv1.DurakMove_Pass{}}})
	}
	return moves
}

func kozelMoves(legal *kozyrv1.KozelLegal) (moves []*kozyrv1.KozelMove) {
	for _, cards := range chosen(legal.GetLead()...) {
		moves = append(moves, &kozyrv1.KozelMove{Verb: &kozyrv1.KozelMove_Lead{Lead: cards}})
	}
	for _, cards := range coverings(legal.GetBeat()) {
		moves = append(moves, &kozyrv1.KozelMove{Verb: &kozyrv1.KozelMove_Beat{Beat: cards}})
	}
	for _, cards := range chosen(legal.GetDiscard()) {
		moves = append(moves, &kozyrv1.KozelMove{Verb: &kozyrv1.KozelMove_Discard{Discard: cards}})
	}
	return moves
}

// chosen gives the subsets of each choice that are within its counts.
func chosen(choices ...*kozyrv1.Choice) (all []*kozyrv1.Cards) {
	for _, choice := range choices {
		most := min(int(choice.GetMaxCount()), largestListed(len(choice.GetCards())))
		sets := [][]kozyrv1.Card{nil}
		for _, card := range choice.GetCards() {
			for _, set := range sets {
				if len(set) < most {
					sets = append(sets, append(slices.Clone(set), card))
				}
			}
		}
		for _, set := range sets[1:] {
			if len(set) >= int(choice.MinCount) {
				all = append(all, &kozyrv1.Cards{Cards: set})
			}
		}
	}
	return all
}

// largestListed is the size up to which the subsets of so many cards number no more than the limit.
func largestListed(cards int) int {
	ways, total := 1, 0
	for size := range cards {
		ways = ways * (cards - size) / (size + 1)
		if total += ways; total > mostMoves {
			return size
		}
	}
	return cards
}

// coverings gives the sets that take a different card from each cover.
func coverings(covers []*kozyrv1.Cover) (all []*kozyrv1.Cards) {
	if len(covers) == 0 {
		return nil
	}
	sets := [][]kozyrv1.Card{nil}
	for _, cover := range covers {
		var longer [][]kozyrv1.Card
		for _, set := range sets {
			for _, card := range cover.Cards {
				if at, used := slices.BinarySearch(set, card); !used {
					longer = append(longer, slices.Insert(slices.Clone(set), at, card))
				}
			}
		}
		// One set may pair off in several ways.
		slices.SortFunc(longer, slices.Compare)
		sets = slices.CompactFunc(longer, slices.Equal)
	}
	for _, set := range sets {
		all = append(all, &kozyrv1.Cards{Cards: set})
	}
	return all
}
