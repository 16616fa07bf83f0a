package kozyr_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	kozyr "kozyr/client"
	"kozyr/client/kozyrv1"
)

var errExpired = kozyr.Refused(kozyrv1.Reason_REASON_TOKEN_EXPIRED)

var expiredToken = sync.OnceValue(func() string {
	token := shared.token("player", "ann", "--ttl", "1")
	client := must(kozyr.New(shared.address, kozyr.Options{Token: token}))
	defer client.Close()
	for range 600 {
		if _, err := client.Matches.ListMatches(context.Background(), &kozyrv1.ListMatchesRequest{}); errors.Is(err, errExpired) {
			return token
		}
		time.Sleep(100 * time.Millisecond)
	}
	panic("a client that cannot renew its token was never told that it had expired")
})

func TestAGuestsTokenIsRefreshedOnceForAllCalls(t *testing.T) {
	ctx := testContext(t)
	earlier := must(connect(t, shared.address, kozyr.Options{}).SignInAsGuest(ctx, "Ann"))
	var refreshes atomic.Int32
	client := connect(t, shared.address, kozyr.Options{
		Token:         expiredToken(),
		RefreshToken:  earlier.RefreshToken,
		OnCredentials: func(*kozyrv1.Credentials) { refreshes.Add(1) },
		RetryFor:      -1,
	})
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			if match, err := client.Create(ctx, durak()); match.GetCreator().GetSubject() != earlier.PlayerId {
				t.Errorf("got %v, %v", match.GetCreator(), err)
			}
		})
	}
	calls.Wait()
	if refreshes.Load() != 1 {
		t.Errorf("%d refreshes", refreshes.Load())
	}
}

func TestAWatchOutlivesItsToken(t *testing.T) {
	ctx, host := testContext(t), guest(t)
	match := must(host.Create(ctx, durak()))
	renewals := 0
	client := connect(t, shared.address, kozyr.Options{
		Token: shared.token("player", "ann", "--ttl", "2"),
		TokenSource: func(ctx context.Context) (string, error) {
			renewals++
			_, err := host.Matches.AbortMatch(ctx, &kozyrv1.AbortMatchRequest{MatchId: match.MatchId})
			return shared.token("player", "ann"), err
		},
	})
	var versions []uint32
	for update, err := range client.Table(match.MatchId).Watch(ctx, kozyr.After(0)) {
		versions = append(versions, must(update, err).Version)
	}
	if len(versions) != 2 || renewals != 1 {
		t.Errorf("versions %v with %d renewals", versions, renewals)
	}
}

func TestATokenSourcesErrorIsTheCalls(t *testing.T) {
	signedOut := errors.New("signed out")
	source := func(context.Context) (string, error) { return "", signedOut }
	client := connect(t, shared.address, kozyr.Options{Token: expiredToken(), TokenSource: source})
	_, err := client.Create(testContext(t), durak())
	wantError(t, err, signedOut)
}
