package kozyr_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	kozyr "kozyr/client"
	"kozyr/client/kozyrv1"
)

func TestARefusalIsTyped(t *testing.T) {
	ctx, client := testContext(t), guest(t)
	table := sit(ctx, client, durak())

	_, err := client.Matches.GetMatch(ctx, &kozyrv1.GetMatchRequest{MatchId: table.MatchID, Version: new(uint32(99))})

	wantError(t, err, kozyr.Refused(kozyrv1.Reason_REASON_VERSION_NOT_FOUND))
	refusal, _ := errors.AsType[*kozyr.Error](err)
	if refusal.Code != codes.OutOfRange || status.Code(err) != codes.OutOfRange ||
		refusal.ReasonName != "VERSION_NOT_FOUND" || refusal.Metadata["version"] != "99" ||
		!strings.Contains(refusal.Message, "99") {
		t.Errorf("got %+v", *refusal)
	}
	if errors.Is(err, kozyr.ErrLostRace) || errors.Is(err, kozyr.Refused(kozyrv1.Reason_REASON_MATCH_FULL)) {
		t.Error("it matches another reason")
	}
}

func TestAMoveCarriesTheVersionThatWasSeen(t *testing.T) {
	ctx := testContext(t)
	table := sit(ctx, guest(t), againstBot())
	var first *kozyrv1.Update
	refused := false
	playOut(t, table, func(update *kozyrv1.Update) {
		if !kozyr.IsMyTurn(update) || refused {
			return
		}
		if first == nil {
			first = update
		} else if update.View.StockSize < first.View.StockSize {
			_, err := table.Play(ctx, kozyr.LegalMoves(update.Legal)[0], first.Version)
			wantError(t, err, kozyr.Refused(kozyrv1.Reason_REASON_STALE_MOVE))
			wantError(t, err, kozyr.ErrLostRace)
			refused = true
		}
	})
	if !refused {
		t.Error("no stale move was tried")
	}
}

func TestTheRecordAndTheReceiptsVerify(t *testing.T) {
	ctx := testContext(t)
	table := sit(ctx, guest(t), againstBot())
	last := playOut(t, table, nil)
	replayed := 0
	for _, err := range table.Watch(ctx, kozyr.After(0)) {
		replayed += must(1, err)
	}
	for range table.Watch(ctx, kozyr.After(last.Version)) {
		t.Error("something came after the last version")
	}
	if replayed != int(last.Version) || len(table.Receipts()) != 2 {
		t.Errorf("%d of %d versions, and %d receipts", replayed, last.Version, len(table.Receipts()))
	}
	if len(table.Seed) != 32 || !bytes.Equal(last.Match.Seeds.SeatSeeds[0], table.Seed) {
		t.Error("the player's seed was not in the shuffle")
	}

	record, receipts := filepath.Join(t.TempDir(), "match.toml"), must(os.Create(filepath.Join(t.TempDir(), "receipts")))
	if err := errors.Join(os.WriteFile(record, must(table.Record(ctx)), 0o600), table.WriteReceipts(receipts), receipts.Close()); err != nil {
		t.Fatal(err)
	}
	if report, err := command("verify", record, "--receipt", receipts.Name()).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, report)
	}
}

func TestABadCommitmentIsNotJoined(t *testing.T) {
	ctx, host := testContext(t), guest(t)
	match, other := must(host.Create(ctx, durak())), must(host.Create(ctx, durak()))
	lies := map[string]func(*kozyrv1.Match){
		"has none":                 func(m *kozyrv1.Match) { m.Commitment = nil },
		"key is not trusted":       func(m *kozyrv1.Match) { m.Commitment.KeyId = "0123456789abcdef" },
		"signature is wrong":       func(m *kozyrv1.Match) { m.Commitment.SeedHash[0]++ },
		"its signature is wrong":   func(m *kozyrv1.Match) { m.Commitment = other.Commitment },
		"not those that were sign": func(m *kozyrv1.Match) { m.Settings.Hints = true },
		"showed another match":     func(m *kozyrv1.Match) { m.MatchId, m.Commitment = other.MatchId, other.Commitment },
	}
	for cause, lie := range lies {
		client := guest(t, meddle("GetMatch", func(_ context.Context, _, reply any, send func() error) error {
			err := send()
			lie(reply.(*kozyrv1.GetMatchResponse).Match)
			return err
		}))
		if _, err := client.Join(ctx, match.MatchId); !errors.Is(err, kozyr.ErrCommitment) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	if now := must(host.Matches.GetMatch(ctx, &kozyrv1.GetMatchRequest{MatchId: match.MatchId})); now.Match.Version != 1 {
		t.Error("somebody joined")
	}
}

func TestOnlyAPinnedKeyIsTrusted(t *testing.T) {
	ctx, host := testContext(t), guest(t)
	match := must(host.Create(ctx, durak()))
	pinning := func(key ed25519.PublicKey) error {
		client := connect(t, shared.address, kozyr.Options{Keys: []ed25519.PublicKey{key}})
		must(client.SignInAsGuest(ctx, ""))
		_, err := client.Join(ctx, match.MatchId)
		return err
	}
	wantError(t, pinning(make([]byte, 32)), kozyr.ErrCommitment)
	wantError(t, pinning(must(host.Audit.ListSigningKeys(ctx, &kozyrv1.ListSigningKeysRequest{})).Keys[0].PublicKey), nil)
}

func TestAnInviteCodeSeatsAPlayerOnce(t *testing.T) {
	ctx, friend, settings := testContext(t), guest(t), durak()
	settings.InviteOnly = true
	match := must(guest(t).Create(ctx, settings))

	table := must(friend.Join(ctx, "", kozyr.InviteCode(match.InviteCode), kozyr.AtSeat(1)))
	again := must(friend.Join(ctx, match.MatchId))

	if table.MatchID != match.MatchId || again.Seed != nil {
		t.Errorf("joined %s, and then with the seed %x", table.MatchID, again.Seed)
	}
	for update, err := range again.Watch(ctx) {
		if err != nil || update.Version != 2 || update.GetSeat() != 1 {
			t.Errorf("got %v, %v", update, err)
		}
		break
	}
}

func TestASessionIsSignedInAndItsErrorsAreTyped(t *testing.T) {
	ctx, client := testContext(t), guest(t)
	watch := &kozyrv1.SessionCommand_Watch{Watch: &kozyrv1.WatchRequest{MatchId: sit(ctx, client, durak()).MatchID}}
	session := must(client.Matches.Session(ctx))
	wantError(t, session.Send(&kozyrv1.SessionRequest{Commands: []*kozyrv1.SessionCommand{{Kind: watch}}}), nil)
	if reply := must(session.Recv()).Replies[0]; reply.GetUpdate().GetVersion() != 2 {
		t.Errorf("got %v", reply)
	}

	_, err := must(connect(t, shared.address, kozyr.Options{}).Matches.Session(ctx)).Recv()
	wantError(t, err, kozyr.Refused(kozyrv1.Reason_REASON_TOKEN_MISSING))
}

func TestBadInputFailsAtOnce(t *testing.T) {
	for _, address := range []string{"", "a:1,", "a:0", "a:99999", "ftp://a:1", "a:1/path", "a b", "me@a:1"} {
		if _, err := kozyr.New(address, kozyr.Options{}); err == nil || !strings.Contains(err.Error(), "host:port") {
			t.Errorf("%q gave %v", address, err)
		}
	}
	ctx := testContext(t)
	_, err := connect(t, shared.address, kozyr.Options{Token: "top\nsecret"}).Create(ctx, durak())
	if err == nil || err.Error() != "kozyr: the token is not a JWT" {
		t.Errorf("a token with a line break gave %v", err)
	}
	client := guest(t)
	if _, err := client.Join(ctx, "\xff"); err == nil || !strings.Contains(err.Error(), "cannot be sent") {
		t.Errorf("an id that is not UTF-8 gave %v", err)
	}
	if _, err := client.Join(ctx, "козырь\n"); status.Code(err) != codes.InvalidArgument && status.Code(err) != codes.NotFound {
		t.Errorf("an id that suits no header gave %v", err)
	}
	client.Close()
	_, err = client.Create(ctx, durak())
	wantError(t, err, kozyr.ErrClosed)
}
