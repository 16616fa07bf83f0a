package kozyr

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"kozyr/client/kozyrv1"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type hexBytes []byte

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.DecodeString(string(text))
	return err
}

func TestSignedPlayFollowsTheVectors(t *testing.T) {
	var vectors struct {
		Match struct{ ID string } `json:"match_id"`
		Chain struct{ Links []struct{ Hash hexBytes } }
		Play  struct {
			PublicKey   hexBytes `json:"public_key"`
			SeedHash    hexBytes `json:"seed_hash"`
			SeenVersion uint32   `json:"seen_version"`
			Seed        hexBytes
			Seat        uint32
			Commands    []struct {
				Kind, Move           string
				Statement, Signature hexBytes
			}
		} `json:"signed_play"`
	}
	must(0, json.Unmarshal(must(os.ReadFile("../../tests/vectors/primitives.json")), &vectors))
	id, play := vectors.Match.ID, vectors.Play
	contents := map[string][]byte{"reveal": play.Seed}
	for name, text := range map[string]string{
		"attack 7C 7D": "durak {attack {cards: [23, 39]}}",
		"beat 7C 9C":   "durak {beat {card: 25 target: 23}}",
		"take":         "durak {take {}}",
		"resign":       "resign {}",
	} {
		move := &kozyrv1.Move{}
		must(0, prototext.Unmarshal([]byte(text), move))
		contents["play"+name] = must(proto.Marshal(move))
	}

	if !bytes.Equal(seedHash(id, play.Seed), play.SeedHash) || len(play.Commands) == 0 {
		t.Errorf("the seed's hash is %x, with %d commands", seedHash(id, play.Seed), len(play.Commands))
	}
	for _, command := range play.Commands {
		seenHash := vectors.Chain.Links[play.SeenVersion-1].Hash
		got := commandStatement(id, play.SeenVersion, seenHash, play.Seat, command.Kind, contents[command.Kind+command.Move])
		if !bytes.Equal(got, command.Statement) || !isSignedByDevice(play.PublicKey, got, command.Signature) {
			t.Errorf("%s %s gave %x", command.Kind, command.Move, got)
		}
	}
}

// These logs need a dishonest server or a long wait.
func TestAClaimIsHeldAgainstTheExportedLogs(t *testing.T) {
	for _, each := range []struct {
		export   string
		joinedIn uint32
		sentSeed bool
		fault    string
	}{
		{"good/signed-seed-withheld", 2, true, ""},
		{"good/signed-seed-withheld", 3, false, ""},
		{"good/signed-seed-withheld", 3, true, "blamed for a seed"},
		{"bad/signed-forged-move", 2, true, "version 6, it is a move"},
		{"bad/signed-forged-move", 3, true, ""},
	} {
		text := string(must(os.ReadFile("../../tests/vectors/" + each.export + ".toml")))
		var entries []*kozyrv1.Entry
		for _, found := range regexp.MustCompile(`body = "(.*?)"`).FindAllStringSubmatch(text, -1) {
			entries = append(entries, &kozyrv1.Entry{Body: must(base64.StdEncoding.DecodeString(found[1]))})
		}
		log := must(chain(regexp.MustCompile(`\nid = "(.*)"`).FindStringSubmatch(text)[1], entries))
		joined := log.bodies[each.joinedIn-1].Events[0].GetJoined()

		err := claim{joined.PlayerId, joined.Device.PublicKey, true, each.sentSeed}.check(log)

		if errors.Is(err, ErrOwnSeat) != (each.fault != "") || err != nil && !strings.Contains(err.Error(), each.fault) {
			t.Errorf("%v gave %v", each, err)
		}
	}
}
