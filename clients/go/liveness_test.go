package kozyr_test

import (
	"context"
	"fmt"
	"iter"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"

	kozyr "kozyr/client"
	"kozyr/client/kozyrv1"
)

// A lossyWire makes a client's connections, and can let those that are open die without a word.
type lossyWire struct{ made, dead atomic.Int32 }

type lossyConn struct {
	net.Conn
	wire   *lossyWire
	number int32
}

func (c lossyConn) Read(bytes []byte) (int, error) {
	for {
		if count, err := c.Conn.Read(bytes); err != nil || c.number > c.wire.dead.Load() {
			return count, err
		}
	}
}

// watching gives a watch that has had its first update, and a call that causes the second.
func (w *lossyWire) watching(t *testing.T, session bool) (next, addBot func() uint32) {
	dialer := grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		return lossyConn{conn, w, w.made.Add(1)}, err
	})
	ctx := testContext(t)
	client := connect(t, shared.address, kozyr.Options{Session: session, AttemptTimeout: time.Hour, DialOptions: []grpc.DialOption{dialer}})
	must(client.SignInAsGuest(ctx, ""))
	matchID := must(client.Create(ctx, durak())).MatchId
	pull, stop := iter.Pull2(client.Table(matchID).Watch(ctx))
	t.Cleanup(stop)
	next = func() uint32 {
		update, err, _ := pull()
		return must(update, err).Version
	}
	next()
	return next, func() uint32 {
		return must(client.Matches.AddBot(ctx, &kozyrv1.AddBotRequest{MatchId: matchID})).Match.Version
	}
}

func TestSilence(t *testing.T) {
	for _, session := range []bool{false, true} {
		t.Run(fmt.Sprint("a dead connection is replaced, session=", session), func(t *testing.T) {
			t.Parallel()
			var wire lossyWire
			next, addBot := wire.watching(t, session)
			wire.dead.Store(wire.made.Load())
			began := time.Now()
			if made, seen := addBot(), next(); made != 2 || seen != 2 || wire.made.Load() < 2 {
				t.Errorf("version %d was made and %d seen, on %d connections", made, seen, wire.made.Load())
			}
			t.Log("it went on after", time.Since(began))
		})
		t.Run(fmt.Sprint("a quiet one is left alone, session=", session), func(t *testing.T) {
			t.Parallel()
			var wire lossyWire
			next, addBot := wire.watching(t, session)
			time.Sleep(7 * time.Second)
			if made, seen := addBot(), next(); made != 2 || seen != 2 || wire.made.Load() != 1 {
				t.Errorf("version %d was made and %d seen, on %d connections", made, seen, wire.made.Load())
			}
		})
	}
}

func TestANodeThatTakesConnectionsAndSaysNothingIsGivenUp(t *testing.T) {
	client := connect(t, silentNode(t), kozyr.Options{AttemptTimeout: time.Hour, RetryFor: -1})
	if _, err := client.Create(testContext(t), durak()); err == nil || !strings.Contains(err.Error(), "has gone silent") {
		t.Errorf("got %v", err)
	}
}
