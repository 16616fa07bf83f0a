package kozyr_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/prototext"

	kozyr "kozyr/client"
	"kozyr/client/kozyrv1"
)

func TestLegalMoves(t *testing.T) {
	for legal, want := range map[string]string{
		``:         ``,
		`kozel {}`: ``,
		`durak { attack { cards: [7C, 7D, 7H] min_count: 1 max_count: 2 } pass_turn: true }`: `attack 7C, attack 7C 7D, attack 7C 7H, attack 7D, attack 7D 7H, attack 7H, pass_turn`,

		`durak { beat { target: 9C cards: [TC, AH] } transfer { cards: 9S min_count: 1 max_count: 1 } take: true }`: `beat 9C AH, beat 9C TC, take, transfer 9S`,

		`durak { show { cards: 9S min_count: 1 max_count: 1 } take: true }`: `show 9S, take`,

		`kozel { lead { cards: [6C, 7C] min_count: 1 max_count: 2 } lead { cards: AS min_count: 1 max_count: 1 } }`: `lead 6C, lead 6C 7C, lead 7C, lead AS`,

		`kozel { beat { target: 6C cards: [7C, KC, AC] } beat { target: QC cards: [KC, AC] }
		         discard { cards: [7C, KC] min_count: 2 max_count: 2 } }`: `beat 7C AC, beat 7C KC, beat KC AC, discard 7C KC`,
	} {
		parsed := &kozyrv1.Legal{}
		text := regexp.MustCompile(`\b\w[CDHS]\b`).ReplaceAllString(legal, "CARD_$0")
		wantError(t, prototext.Unmarshal([]byte(text), parsed), nil)
		var got []string
		for _, move := range kozyr.LegalMoves(parsed) {
			words := regexp.MustCompile(`attack|beat|transfer|show|take|pass_turn|lead|discard|\w[CDHS]\b`)
			got = append(got, strings.Join(words.FindAllString(move.String(), -1), " "))
		}
		if slices.Sort(got); strings.Join(got, ", ") != want {
			t.Errorf("%s gave %q", legal, got)
		}
	}
}

func ExampleCardText() {
	fmt.Println(kozyr.CardText(kozyrv1.Card_CARD_TH), kozyr.CardText(kozyrv1.Card_CARD_AS), kozyr.CardText(0))
	// Output: 10♥ A♠ ?
}
