package kozyr_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	kozyr "kozyr/client"
	"kozyr/client/kozyrv1"
)

func signed(settings *kozyrv1.Settings) *kozyrv1.Settings {
	settings.SignedPlay = new(true)
	return settings
}

func signedForTwo() *kozyrv1.Settings {
	return signed(durak(&kozyrv1.SeatPlan{}, &kozyrv1.SeatPlan{}))
}

// devicesOfAGuest gives a function that connects one more client as the same player.
func devicesOfAGuest(t *testing.T) func(folder string, dialOptions ...grpc.DialOption) *kozyr.Client {
	token := must(connect(t, shared.address, kozyr.Options{}).SignInAsGuest(testContext(t), "Ann")).AccessToken
	return func(folder string, dialOptions ...grpc.DialOption) *kozyr.Client {
		return connect(t, shared.address, kozyr.Options{Token: token, DeviceFolder: folder, DialOptions: dialOptions})
	}
}

// rewrite changes the answers of one call.
func rewrite[Reply any](method string, change func(*Reply)) grpc.DialOption {
	return meddle(method, func(_ context.Context, _, reply any, send func() error) error {
		err := send()
		if err == nil {
			change(reply.(*Reply))
		}
		return err
	})
}

func forbid(t *testing.T, method string) grpc.DialOption {
	return meddle(method, func(context.Context, any, any, func() error) error {
		t.Errorf("it called %s", method)
		return errors.New("forbidden")
	})
}

func wantFault(t *testing.T, got error, cause string) {
	t.Helper()
	if !errors.Is(got, kozyr.ErrOwnSeat) || !strings.Contains(got.Error(), cause) {
		t.Errorf("got the error %v, want %q", got, cause)
	}
}

func TestASignedMatchIsPlayedOutOverCallsAndOverASession(t *testing.T) {
	inSession, calls := onSession(t)
	for _, client := range []*kozyr.Client{guest(t), inSession} {
		ctx, settings := testContext(t), signed(durak())
		settings.MinSeats, settings.MaxSeats = 2, 4
		id := must(client.Create(ctx, settings)).MatchId
		table := must(client.Join(ctx, id, kozyr.AtSeat(3))) // The lock moves it to seat 1.
		must(client.Matches.AddBot(ctx, &kozyrv1.AddBotRequest{MatchId: id, Level: kozyrv1.BotLevel_BOT_LEVEL_EASY}))
		must(client.Matches.StartMatch(ctx, &kozyrv1.StartMatchRequest{MatchId: id}))

		last := playOut(t, table, nil)

		wantError(t, table.CheckOwnSeat(ctx), nil)
		if len(table.Seed) != 32 || !bytes.Equal(last.Match.Seeds.SeatSeeds[1], table.Seed) {
			t.Error("the player's seed was not in the shuffle")
		}
	}
	if calls["Play"]+calls["Watch"] > 0 {
		t.Errorf("the calls were %v", calls)
	}
}

func TestAFolderCarriesTheSeatThroughARestart(t *testing.T) {
	ctx, device, folder := testContext(t), devicesOfAGuest(t), t.TempDir()
	before := device(folder)
	id := sit(ctx, before, signedForTwo()).MatchID
	before.Close()
	must(guest(t).Join(ctx, id))
	const afterHisSeed = 4

	table := device(folder, forbid(t, "ChangeDevice")).Table(id)
	for update, err := range table.Watch(ctx, kozyr.After(afterHisSeed)) {
		if must(update, err).Status == kozyrv1.Status_STATUS_PLAYING {
			must(table.Play(ctx, resignation, 1))
		}
	}

	wantError(t, device(folder).Table(id).CheckOwnSeat(ctx), nil)
}

func TestASecondDeviceTakesTheSeatBeforeTheLock(t *testing.T) {
	ctx, device := testContext(t), devicesOfAGuest(t)
	first := sit(ctx, device("", forbid(t, "RevealSeed")), signedForTwo())
	second := must(device("").Join(ctx, first.MatchID))
	must(guest(t).Join(ctx, first.MatchID))

	must(second.Play(ctx, resignation, start(ctx, first, second).Version))

	wantError(t, second.CheckOwnSeat(ctx), nil)
	wantFault(t, first.CheckOwnSeat(ctx), "version 3, your seat has a key")
}

func TestASecondDeviceTakesTheSeatWhenItMoves(t *testing.T) {
	ctx, device := testContext(t), devicesOfAGuest(t)
	first := sit(ctx, device(""), signed(againstBot()))
	var turn *kozyrv1.Update
	for update, err := range first.Watch(ctx) {
		if turn = must(update, err); kozyr.IsMyTurn(turn) {
			break
		}
	}
	second := must(device("").Join(ctx, first.MatchID))
	if must(first.Look(ctx)).Version != turn.Version {
		t.Error("opening the table took the seat")
	}
	if err := second.CheckOwnSeat(ctx); err == nil || !strings.Contains(err.Error(), "no seat") {
		t.Errorf("a device without the seat got %v", err)
	}

	// This table has seen nothing, and the version that it answers is no longer the latest.
	third := device("")
	wantError(t, third.Table(first.MatchID).Reclaim(ctx), kozyr.Refused(kozyrv1.Reason_REASON_NO_STAND_IN))
	table := third.Table(first.MatchID)
	must(table.Play(ctx, kozyr.LegalMoves(turn.Legal)[0], turn.Version))
	must(table.Play(ctx, resignation, turn.Version))

	wantError(t, table.CheckOwnSeat(ctx), nil)
	wantFault(t, first.CheckOwnSeat(ctx), "your seat has a key")
}

func TestAReclaimIsSigned(t *testing.T) {
	ctx := testContext(t)
	var sent *kozyrv1.ReclaimSeatRequest
	client := guest(t, meddle("ReclaimSeat", func(_ context.Context, request, _ any, _ func() error) error {
		sent = request.(*kozyrv1.ReclaimSeatRequest)
		return nil
	}))
	other := sit(ctx, guest(t), signedForTwo())
	table := must(client.Join(ctx, other.MatchID))
	latest := start(ctx, other)

	wantError(t, table.Reclaim(ctx), nil)

	statement := kozyr.CommandStatement(table.MatchID, latest.Version, latest.Hash, 1, "reclaim", nil)
	if sent.SeenVersion != latest.Version || !kozyr.IsSignedByDevice(latest.Match.Seats[1].PublicKey, statement, sent.Signature) {
		t.Errorf("it sent %v", sent)
	}
}

func TestAPlatformSignsOnlyForTheSeatsThatItHolds(t *testing.T) {
	ctx, token := testContext(t), shared.token("platform", "shop")
	shop := connect(t, shared.address, kozyr.Options{Token: token, DialOptions: []grpc.DialOption{forbid(t, "ChangeDevice")}})
	own := sit(ctx, guest(t), signedForTwo())
	playerID := must(own.Look(ctx)).Match.Seats[0].PlayerId
	forHer := must(shop.Join(ctx, own.MatchID, kozyr.ForPlayer(playerID)))
	must(shop.Join(ctx, own.MatchID, kozyr.ForPlayer("boris")))
	must(forHer.Play(ctx, resignation, start(ctx, own).Version))
	wantFault(t, own.CheckOwnSeat(ctx), "did not sign")

	id := must(shop.Create(ctx, signedForTwo())).MatchId
	ann, boris := must(shop.Join(ctx, id, kozyr.ForPlayer("ann"))), must(shop.Join(ctx, id, kozyr.ForPlayer("boris")))
	must(boris.Play(ctx, resignation, start(ctx, ann).Version))
	wantError(t, errors.Join(ann.CheckOwnSeat(ctx), boris.CheckOwnSeat(ctx)), nil)
}

func TestAServerThatReopensATableGetsNoSecondDeal(t *testing.T) {
	ctx, device, folder := testContext(t), devicesOfAGuest(t), t.TempDir()
	host := guest(t)
	id := sit(ctx, host, signedForTwo()).MatchID
	must(device(folder).Join(ctx, id))
	const lockedIn = 3
	showing := func(lie func(*kozyrv1.GetMatchResponse), more grpc.DialOption) error {
		_, err := device(folder, rewrite("GetMatch", lie), more).Join(ctx, id)
		return err
	}

	wantError(t, showing(func(shown *kozyrv1.GetMatchResponse) {
		shown.Match.SeatsLocked, shown.Update.Seat = false, nil
	}, forbid(t, "JoinMatch")), kozyr.ErrCommitment)

	wantError(t, showing(func(shown *kozyrv1.GetMatchResponse) {
		shown.Match.SeatsLocked, shown.Match.Seats[1].PublicKey = false, nil
	}, forbid(t, "ChangeDevice")), kozyr.ErrCommitment)

	var signedFor uint32
	wantError(t, showing(func(shown *kozyrv1.GetMatchResponse) {
		shown.Match.Seats[1].Seeded = false
	}, meddle("RevealSeed", func(_ context.Context, request, _ any, send func() error) error {
		signedFor = request.(*kozyrv1.RevealSeedRequest).SeenVersion
		return send()
	})), nil)
	if signedFor != lockedIn {
		t.Errorf("the seed was signed for version %d", signedFor)
	}
}

func TestALaterVersionInTheJoinsAnswerHidesNoOtherKey(t *testing.T) {
	ctx, device := testContext(t), devicesOfAGuest(t)
	ann := device("", rewrite("JoinMatch", func(joined *kozyrv1.JoinMatchResponse) { joined.Match.Version = 4 }))
	id := sit(ctx, ann, signedForTwo()).MatchID
	must(device("").Join(ctx, id))
	table := must(ann.Join(ctx, id)) // Her key is back in version 4.
	must(guest(t).Join(ctx, id))

	must(table.Play(ctx, resignation, start(ctx, table).Version))

	wantFault(t, table.CheckOwnSeat(ctx), "version 3, your seat has a key")
}

func TestAServerThatShowsAnOpenTableAfterTheStartIsCaught(t *testing.T) {
	ctx, device, folder := testContext(t), devicesOfAGuest(t), t.TempDir()
	id := sit(ctx, device(""), signed(againstBot())).MatchID
	must(device(folder, rewrite("GetMatch", func(shown *kozyrv1.GetMatchResponse) {
		shown.Match.Status, shown.Match.SeatsLocked = kozyrv1.Status_STATUS_WAITING, false
	})).Join(ctx, id))
	table := device(folder).Table(id)

	must(table.Play(ctx, resignation, start(ctx, table).Version))

	wantFault(t, table.CheckOwnSeat(ctx), "starts without this device's key")
}

func TestALogThatNeverGivesTheSeatThisKeyFails(t *testing.T) {
	ctx, device := testContext(t), devicesOfAGuest(t)
	id := sit(ctx, device(""), signed(againstBot())).MatchID
	table := device("", rewrite("ChangeDevice", func(changed *kozyrv1.ChangeDeviceResponse) {
		changed.Match.Seats[0].PlayerId = "nobody"
	})).Table(id)

	must(table.Play(ctx, resignation, start(ctx, table).Version))

	wantFault(t, table.CheckOwnSeat(ctx), "never had this device's key")
}

func TestNoSeedIsSentForAForgedReceipt(t *testing.T) {
	ctx := testContext(t)
	client := guest(t, forbid(t, "RevealSeed"), rewrite("GetMatch", func(shown *kozyrv1.GetMatchResponse) {
		if receipt := shown.Update.Receipt; receipt != nil {
			receipt.Hash[0]++
		}
	}))
	_, err := client.Join(ctx, must(client.Create(ctx, signed(againstBot()))).MatchId)
	wantError(t, err, kozyr.ErrCommitment)
}

func TestAServerThatRefusesTheSeedsSignatureIsNotTrusted(t *testing.T) {
	ctx := testContext(t)
	client := guest(t, rewrite("GetMatch", func(shown *kozyrv1.GetMatchResponse) {
		shown.Match.Seats[1], shown.Update.Seat = shown.Match.Seats[0], new(uint32(1))
	}))
	_, err := client.Join(ctx, must(client.Create(ctx, signed(againstBot()))).MatchId)
	wantError(t, err, kozyr.ErrCommitment)
}

func TestOnlyTheLogThatWasSignedPassesTheCheck(t *testing.T) {
	ctx, device, folder := testContext(t), devicesOfAGuest(t), t.TempDir()
	table := sit(ctx, device(folder), signed(againstBot()))
	must(table.Play(ctx, resignation, 1))
	lies := map[string]func(*kozyrv1.ListEntriesResponse){
		"no trusted key":         func(log *kozyrv1.ListEntriesResponse) { log.Entries[1].Body = log.Entries[2].Body },
		"before the match's end": func(log *kozyrv1.ListEntriesResponse) { log.Entries = log.Entries[:3] },
	}
	for cause, lie := range lies {
		wantFault(t, device(folder, rewrite("ListEntries", lie)).Table(table.MatchID).CheckOwnSeat(ctx), cause)
	}

	inPages := meddle("ListEntries", func(_ context.Context, request, _ any, send func() error) error {
		request.(*kozyrv1.ListEntriesRequest).PageSize = 2
		return send()
	})
	wantError(t, device(folder, inPages).Table(table.MatchID).CheckOwnSeat(ctx), nil)

	lock := must(filepath.Glob(filepath.Join(folder, "*.lock.kozyr")))[0]
	forked := &kozyrv1.Receipt{Version: 2, Hash: make([]byte, 32)}
	wantError(t, os.WriteFile(lock, must(proto.Marshal(forked)), 0o600), nil)
	wantFault(t, table.CheckOwnSeat(ctx), "another history")
}
