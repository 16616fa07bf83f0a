package kozyr_test

import (
	"context"
	"path"
	"sync"
	"testing"

	"google.golang.org/grpc"

	kozyr "kozyr/client"
	"kozyr/client/kozyrv1"
)

// callCounter counts the calls and streams that are begun, by method.
type callCounter struct {
	mu     sync.Mutex
	counts map[string]int
}

func (c *callCounter) add(method string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[path.Base(method)]++
}

func onSession(t *testing.T, more ...grpc.DialOption) (*kozyr.Client, map[string]int) {
	counter := &callCounter{counts: map[string]int{}}
	streams := grpc.WithChainStreamInterceptor(func(
		ctx context.Context, desc *grpc.StreamDesc, node *grpc.ClientConn,
		method string, open grpc.Streamer, options ...grpc.CallOption,
	) (grpc.ClientStream, error) {
		counter.add(method)
		return open(ctx, desc, node, method, options...)
	})
	plays := meddle("Play", func(_ context.Context, _, _ any, send func() error) error {
		counter.add("Play")
		return send()
	})
	client := connect(t, shared.address, kozyr.Options{Session: true, DialOptions: append(more, streams, plays)})
	must(client.SignInAsGuest(testContext(t), "Ann"))
	return client, counter.counts
}

func TestTablesShareOneSession(t *testing.T) {
	client, calls := onSession(t)
	ctx := testContext(t)
	for update, err := range sit(ctx, client, durak()).Watch(ctx) { // This watch stays open.
		wantError(t, err, nil)
		var tables sync.WaitGroup
		for range 3 {
			tables.Go(func() { playOut(t, sit(ctx, client, againstBot()), nil) })
		}
		tables.Wait()
		_, err = client.Matches.Play(ctx, &kozyrv1.PlayRequest{MatchId: "nowhere", Move: resignation, SeenVersion: &update.Version})
		wantError(t, err, kozyr.Refused(kozyrv1.Reason_REASON_MATCH_NOT_FOUND))
		break
	}
	if len(calls) != 1 || calls["Session"] != 1 {
		t.Errorf("the calls were %v", calls)
	}
}

func TestASessionReconnectsAndItsWatchesResume(t *testing.T) {
	var connections wire
	client, calls := onSession(t, connections.dialer())

	playOut(t, sit(testContext(t), client, againstBot()), func(update *kozyrv1.Update) {
		if update.Version%10 == 0 {
			connections.cut()
		}
	})

	if calls["Session"] < 2 || calls["Watch"] > 0 {
		t.Errorf("the calls were %v", calls)
	}
}
