package kozyr_test

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	kozyr "kozyr/client"
	"kozyr/client/kozyrv1"
)

func TestAGuestMovesToAnotherDevice(t *testing.T) {
	ctx, phone := testContext(t), connect(t, shared.address, kozyr.Options{})
	code := must(guest(t).Players.CreateRecoveryCode(ctx, &kozyrv1.CreateRecoveryCodeRequest{})).RecoveryCode

	credentials := must(phone.RecoverGuest(ctx, code))

	player := must(phone.Players.GetPlayer(ctx, &kozyrv1.GetPlayerRequest{})).Player
	if player.PlayerId != credentials.PlayerId || player.DisplayName != "Ann" {
		t.Errorf("got %v", player)
	}
}

func TestAQuickMatchSurvivesACut(t *testing.T) {
	ctx, request := testContext(t), &kozyrv1.QuickMatchRequest{Rules: durak().Rules}
	partner, found := guest(t), make(chan *kozyrv1.Match, 1)
	messages := 0
	client := guest(t, meddleWithStreams(func(any) error {
		if messages++; messages == 1 {
			return errCut
		} else if messages == 2 {
			go func() {
				match, _ := partner.QuickMatch(ctx, request)
				found <- match
			}()
		}
		return nil
	}))

	match := must(client.QuickMatch(ctx, request))

	if partners := <-found; partners.GetMatchId() != match.MatchId {
		t.Fatalf("the partner got %v", partners)
	}
	must(client.Join(ctx, match.MatchId))
}

func TestAnEntryIsUsedByAMatchOrReleased(t *testing.T) {
	ctx, grants := testContext(t), 0
	as := func(role, subject string, dialOptions ...grpc.DialOption) *kozyr.Client {
		token := shared.token(role, subject, "--tenant", "stakes")
		return connect(t, shared.address, kozyr.Options{Token: token, DialOptions: dialOptions})
	}
	ann, boris := as("player", "ann"), as("player", "boris")
	shop := as("backend", "shop", meddle("GrantEntry", func(_ context.Context, _, _ any, send func() error) error {
		wantError(t, send(), nil)
		if grants++; grants == 1 {
			return errCut
		}
		return nil
	}))
	grant := func(hold, player string) {
		must(shop.Lobby.GrantEntry(ctx, &kozyrv1.GrantEntryRequest{
			HoldId: hold, PlayerId: player, Place: &kozyrv1.GrantEntryRequest_Pool{Pool: "gold"},
			ExpireTime: timestamppb.New(time.Now().Add(time.Hour)),
		}))
	}
	pools := map[string]*kozyrv1.Pool{"gold": {EntryRequired: true, Rules: durak().Rules}}
	must(shop.Lobby.SetTenantPolicy(ctx, &kozyrv1.SetTenantPolicyRequest{Policy: &kozyrv1.TenantPolicy{Pools: pools}}))
	gold := &kozyrv1.QuickMatchRequest{Pool: "gold"}
	_, err := ann.QuickMatch(ctx, gold)
	wantError(t, err, kozyr.Refused(kozyrv1.Reason_REASON_ENTRY_REQUIRED))

	grant("hold-ann", "ann")
	grant("hold-boris", "boris")
	joined := make(chan error, 1)
	go func() {
		match, err := boris.QuickMatch(ctx, gold)
		if err == nil {
			_, err = boris.Join(ctx, match.MatchId)
		}
		joined <- err
	}()
	table := must(ann.Join(ctx, must(ann.QuickMatch(ctx, gold)).MatchId))
	wantError(t, <-joined, nil)
	must(table.Play(ctx, resignation, start(ctx, boris.Table(table.MatchID), table).Version))
	wantError(t, table.CheckOwnSeat(ctx), nil)

	var used, seated []string
	for event, err := range shop.Events(ctx, &kozyrv1.SubscribeRequest{StopAtEnd: true}) {
		switch must(event, err).Type {
		case "kozyr.entry.used":
			used = append(used, event.Entry.PlayerId+" "+event.Entry.HoldId)
		case "kozyr.match.finished":
			for _, seat := range event.Match.Seats {
				seated = append(seated, seat.PlayerId+" "+seat.HoldId)
			}
		}
	}
	slices.Sort(used)
	slices.Sort(seated)
	if want := []string{"ann hold-ann", "boris hold-boris"}; !slices.Equal(used, want) || !slices.Equal(seated, want) {
		t.Errorf("the feed used %q, and seated %q", used, seated)
	}

	grant("spare", "ann")
	cancel := &kozyrv1.CancelEntryRequest{HoldId: "spare"}
	_, err = boris.Lobby.CancelEntry(ctx, cancel)
	wantError(t, err, kozyr.Refused(kozyrv1.Reason_REASON_ENTRY_NOT_FOUND))
	must(shop.Lobby.CancelEntry(ctx, cancel))
	holds := &kozyrv1.ListGrantedEntriesRequest{HoldIds: []string{"hold-ann", "spare"}}
	listed := must(shop.Lobby.ListGrantedEntries(ctx, holds)).Entries
	if listed[0].State != kozyrv1.GrantedEntry_STATE_USED || listed[1].State != kozyrv1.GrantedEntry_STATE_RELEASED {
		t.Errorf("listed %v", listed)
	}
}

func TestTheInboxBeginsAgainAfterACut(t *testing.T) {
	ctx, messages := testContext(t), 0
	client := guest(t, meddleWithStreams(func(any) error {
		if messages++; messages == 2 {
			return errCut
		}
		return nil
	}))
	var match *kozyrv1.Match
	for news, err := range client.Inbox(ctx, &kozyrv1.WatchInboxRequest{}) {
		if !must(news, err).Complete {
			t.Fatalf("got %v", news)
		} else if match == nil {
			match = must(client.Create(ctx, durak()))
			must(client.Join(ctx, match.MatchId))
		} else if len(news.Items) != 1 || news.Items[0].Match.MatchId != match.MatchId {
			t.Fatalf("got %v", news)
		} else {
			break
		}
	}
}

func TestATableChats(t *testing.T) {
	inSession, _ := onSession(t)
	for _, client := range []*kozyr.Client{guest(t), inSession} {
		ctx, hangUp := context.WithCancel(testContext(t))
		table := must(client.Join(ctx, must(client.Create(ctx, durak())).MatchId))
		var heard *kozyrv1.Signal
		listen := kozyr.OnSignal(func(signal *kozyrv1.Signal) { heard = signal; hangUp() })
		for _, err := range table.Watch(ctx, listen) {
			if err != nil {
				break
			} else if err := table.SendText(ctx, "Hi"); err == nil || !strings.Contains(err.Error(), "emotes") {
				t.Fatalf("a text got %v", err)
			} else if err := table.Reclaim(ctx); err == nil || !strings.Contains(err.Error(), "waiting") {
				t.Fatalf("taking the seat back got %v", err)
			} else if err := table.SendEmote(ctx, kozyrv1.Emote_EMOTE_HELLO); err != nil {
				t.Fatal(err)
			}
		}
		hangUp()
		if heard.GetEmote() != kozyrv1.Emote_EMOTE_HELLO {
			t.Errorf("heard %v", heard)
		}
	}
}

func TestEachMessageIsHeardOnceThroughCutsAndAfterTheEnd(t *testing.T) {
	emotes := []kozyrv1.Emote{kozyrv1.Emote_EMOTE_HELLO, kozyrv1.Emote_EMOTE_WELL_PLAYED, kozyrv1.Emote_EMOTE_THANKS}
	var wire wire
	inSession, _ := onSession(t, wire.dialer())
	for _, listener := range []*kozyr.Client{guest(t, wire.dialer()), inSession} {
		ctx, hangUp := context.WithCancel(testContext(t))
		answers := 0
		speaker := guest(t, meddle("SendSignal", func(_ context.Context, _, _ any, send func() error) error {
			wantError(t, send(), nil)
			if answers++; answers == 1 {
				return errCut
			}
			return nil
		}))
		hers := sit(ctx, speaker, durak(&kozyrv1.SeatPlan{}, &kozyrv1.SeatPlan{}))
		his := must(listener.Join(ctx, hers.MatchID))
		wantError(t, hers.SendEmote(ctx, emotes[0]), nil)

		var heard []kozyrv1.Emote
		listen := kozyr.OnSignal(func(signal *kozyrv1.Signal) {
			if heard = append(heard, signal.GetEmote()); len(heard) == 1 {
				must(hers.Play(ctx, resignation, 3))
				wire.cut()
			}
			if len(heard) < len(emotes) {
				wantError(t, hers.SendEmote(ctx, emotes[len(heard)]), nil)
			} else {
				hangUp()
			}
		})
		for range his.Watch(ctx, listen, kozyr.SignalsAfterEnd()) {
		}
		hangUp()
		if !slices.Equal(heard, emotes) {
			t.Errorf("heard %v", heard)
		}
		for _, err := range his.Watch(testContext(t), listen) {
			wantError(t, err, nil)
		}
	}
}

func TestAPlatformPlaysForAPlayerAndReadsTheFeedThroughCuts(t *testing.T) {
	ctx, messages := testContext(t), 0
	token := shared.token("platform", "shop", "--tenant", "shop")
	shop := connect(t, shared.address, kozyr.Options{Token: token})
	reader := connect(t, shared.address, kozyr.Options{Token: token, DialOptions: []grpc.DialOption{
		meddleWithStreams(func(any) error {
			if messages++; messages == 2 {
				return errCut
			}
			return nil
		}),
	}})
	match := must(shop.Create(ctx, againstBot()))

	var types []string
	for event, err := range reader.Events(ctx, &kozyrv1.SubscribeRequest{}) {
		if types = append(types, must(event, err).Type); event.Cursor != strconv.Itoa(len(types)) {
			t.Fatalf("event %d has the cursor %s", len(types), event.Cursor)
		}
		if event.Type == "kozyr.match.created" {
			playOut(t, must(shop.Join(ctx, match.MatchId, kozyr.ForPlayer("ann"))), nil)
		} else if event.Type == "kozyr.match.finished" {
			break
		}
	}

	var rest []string
	for event, err := range shop.Events(ctx, &kozyrv1.SubscribeRequest{AfterCursor: "1", StopAtEnd: true}) {
		rest = append(rest, must(event, err).Type)
	}
	if messages < 3 || !slices.Equal(rest, types[1:]) {
		t.Errorf("%d messages gave %v, and then %v", messages, types, rest)
	}
}

func TestAPlayersDataComesOnceThroughACutAndAMatchIsKept(t *testing.T) {
	ctx, ann, opened := testContext(t), guest(t), 0
	shop := connect(t, shared.address, kozyr.Options{
		Token: shared.token("backend", "shop"), DialOptions: []grpc.DialOption{cutAtFirstEnd(&opened)},
	})
	playerID := must(ann.Players.GetPlayer(ctx, &kozyrv1.GetPlayerRequest{})).Player.PlayerId
	matchID := must(ann.Create(ctx, durak())).MatchId

	text := string(must(shop.ExportPlayer(ctx, playerID)))
	if opened != 2 || strings.Count(text, `"kind": "export"`) != 1 || !strings.Contains(text, matchID) {
		t.Errorf("%d streams gave:\n%s", opened, text)
	}

	must(shop.Audit.SetRetentionHold(ctx, &kozyrv1.SetRetentionHoldRequest{MatchId: matchID, Hold: true}))
	held := must(shop.Audit.ListRetentionHolds(ctx, &kozyrv1.ListRetentionHoldsRequest{})).MatchIds
	if !slices.Equal(held, []string{matchID}) {
		t.Errorf("the holds were %v", held)
	}
}

func TestFriendsAreRankedAndAnArenaIsWatchedThroughACut(t *testing.T) {
	ctx, messages := testContext(t), 0
	cutAtFirst := meddleWithStreams(func(any) error {
		if messages++; messages == 1 {
			return errCut
		}
		return nil
	})
	token := shared.token("platform", "club", "--tenant", "club")
	club := connect(t, shared.address, kozyr.Options{Token: token, DialOptions: []grpc.DialOption{cutAtFirst}})
	must(club.Friends.AddFriend(ctx, &kozyrv1.AddFriendRequest{PlayerId: "ann", FriendId: "boris"}))
	added := must(club.Friends.AddFriend(ctx, &kozyrv1.AddFriendRequest{PlayerId: "boris", FriendId: "ann"}))
	if added.State != kozyrv1.Friend_STATE_FRIEND {
		t.Errorf("Ann is %v", added.State)
	}

	matchID := must(club.Create(ctx, durak())).MatchId
	must(club.Join(ctx, matchID, kozyr.ForPlayer("ann")))
	his := must(club.Join(ctx, matchID, kozyr.ForPlayer("boris")))
	must(his.Play(ctx, resignation, must(his.Look(ctx)).Version))
	boris := must(club.Players.GetPlayer(ctx, &kozyrv1.GetPlayerRequest{PlayerId: "boris"})).Player
	if boris.Stats[0].Rank != 2 {
		t.Errorf("got %v", boris)
	}

	id := must(club.Tournaments.CreateTournament(ctx, &kozyrv1.CreateTournamentRequest{Terms: &kozyrv1.TournamentTerms{
		Name: "Arena", Rules: durak().Rules, SignedPlay: new(true),
		Format:   &kozyrv1.TournamentTerms_Arena_{Arena: &kozyrv1.TournamentTerms_Arena{Duration: durationpb.New(time.Hour)}},
		Schedule: &kozyrv1.TournamentTerms_StartTime{StartTime: &timestamppb.Timestamp{Seconds: 1}},
	}})).Tournament.TournamentId
	must(club.Tournaments.JoinTournament(ctx, &kozyrv1.JoinTournamentRequest{TournamentId: id, PlayerId: "ann"}))
	var status kozyrv1.Tournament_Status
	for news, err := range club.WatchTournament(ctx, &kozyrv1.WatchTournamentRequest{TournamentId: id}) {
		if status = must(news, err).Tournament.Status; status == kozyrv1.Tournament_STATUS_RUNNING {
			must(club.Tournaments.CancelTournament(ctx, &kozyrv1.CancelTournamentRequest{TournamentId: id}))
		}
	}
	if status != kozyrv1.Tournament_STATUS_CANCELLED {
		t.Errorf("the watch ended at %v", status)
	}
}
