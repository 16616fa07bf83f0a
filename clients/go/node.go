package kozyr

import (
	"context"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
)

const (
	quietTime  = 2500 * time.Millisecond // a little longer than between two heartbeats
	answerTime = 2 * time.Second
	// After a channel was given up, so that a network that is only slow gets through.
	longAnswerTime = 8 * time.Second
	answerStep     = 250 * time.Millisecond
)

var errSilent = status.Error(codes.Unavailable, "it has gone silent")

// A node is the [grpc.ClientConnInterface] of one address. It replaces a channel that has died.
type node struct {
	address string
	options []grpc.DialOption

	mu      sync.Mutex // guards each channel too
	channel *channel
	closed  bool
}

// A channel is given up when its node has been silent for too long. gRPC's own pings will not do:
// they are at least 10 seconds apart, and a proxy answers them itself.
type channel struct {
	conn       *grpc.ClientConn
	mu         *sync.Mutex
	calls      int
	heardAt    time.Time
	answerTime time.Duration
	answerDue  bool
	monitored  bool
	dead       bool
}

func newNode(address string, options []grpc.DialOption) (*node, error) {
	n := &node{address: address, options: options}
	return n, n.open(answerTime)
}

func (n *node) open(answerTime time.Duration) error {
	conn, err := grpc.NewClient(n.address, n.options...)
	if err == nil {
		n.channel = &channel{conn: conn, mu: &n.mu, answerTime: answerTime}
	}
	return err
}

func (n *node) close() error {
	n.mu.Lock()
	n.closed = true
	c, dead := n.channel, n.channel.dead
	n.mu.Unlock()
	if dead {
		return nil
	}
	return c.conn.Close()
}

func (n *node) Invoke(ctx context.Context, method string, request, reply any, options ...grpc.CallOption) error {
	c, err := n.beginCall()
	if err != nil {
		return err
	}
	defer c.endCall()
	return c.received(c.conn.Invoke(ctx, method, request, reply, options...))
}

func (n *node) NewStream(
	ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption,
) (grpc.ClientStream, error) {
	c, err := n.beginCall()
	if err != nil {
		return nil, err
	}
	end := sync.OnceFunc(c.endCall)
	stream, err := c.conn.NewStream(ctx, desc, method, append(options, grpc.OnFinish(func(error) { end() }))...)
	if err != nil {
		end()
		return nil, c.received(err)
	}
	return plainStream{stream, c.received}, nil
}

func (n *node) beginCall() (*channel, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.channel.dead && !n.closed {
		if err := n.open(longAnswerTime); err != nil {
			return nil, err
		}
	}
	c := n.channel
	c.calls++
	c.answerDue = true
	if !c.monitored {
		c.monitored, c.heardAt = true, time.Now()
		go c.giveUpWhenSilent()
	}
	return c, nil
}

func (c *channel) endCall() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.calls--
}

// received notes a message as a sign of life, and names the cause of an error on a dead channel.
func (c *channel) received(err error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil {
		c.heardAt, c.answerDue, c.answerTime = time.Now(), false, answerTime
	} else if code := status.Code(err); c.dead && (code == codes.Canceled || code == codes.Unavailable) {
		return errSilent
	}
	return err
}

func (c *channel) giveUpWhenSilent() {
	stopHeartbeats := func() {}
	defer func() { stopHeartbeats() }()
	for {
		c.mu.Lock()
		c.monitored = c.calls > 0 || c.answerDue
		monitored, heardAt, patience := c.monitored, c.heardAt, c.answerTime
		c.mu.Unlock()
		if !monitored {
			return
		}
		if left := quietTime - time.Since(heardAt); left > 0 {
			time.Sleep(left)
			continue
		}
		stopHeartbeats()
		stopHeartbeats = c.hearHeartbeats()
		if c.diesWithin(patience, heardAt) {
			c.conn.Close()
			return
		}
	}
}

// diesWithin counts steps, so as not to blame the node for this program's own stalls.
func (c *channel) diesWithin(patience time.Duration, heardAt time.Time) bool {
	for left := patience - answerStep; ; left -= answerStep {
		time.Sleep(answerStep)
		c.mu.Lock()
		heard := !c.heardAt.Equal(heardAt)
		c.dead = !heard && left <= 0
		c.mu.Unlock()
		if heard || left <= 0 {
			return !heard
		}
	}
}

// A node answers this at once, and then every two seconds. One of 0.2.0 answers only once.
func (c *channel) hearHeartbeats() (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		request := &grpc_health_v1.HealthCheckRequest{Service: "kozyr-heartbeat"}
		stream, err := grpc_health_v1.NewHealthClient(c.conn).Watch(ctx, request)
		for err == nil {
			_, err = stream.Recv()
			c.received(err)
		}
		// A refusal is a sign of life too, as from a proxy that passes only Kozyr's own calls.
		if code := status.Code(err); code != codes.Unavailable && code != codes.Canceled {
			c.received(nil)
		}
	}()
	return stop
}
