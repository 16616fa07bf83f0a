package kozyr

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"kozyr/client/kozyrv1"
)

const (
	defaultRetryFor       = time.Minute
	defaultAttemptTimeout = 10 * time.Second
)

var matchIDPattern = regexp.MustCompile(`^[0-9a-f]{32}$`)

// A connection is the [grpc.ClientConnInterface] behind a client's services, through which every
// call is signed in and retried.
type connection struct {
	nodes          *nodes
	tokens         *tokens
	sessions       *sessions // nil unless the options ask for them
	retryFor       time.Duration
	attemptTimeout time.Duration
}

// An attempt is one try at a call, on one node with one token.
type attempt struct {
	node  *node
	turn  uint64
	token string
}

func newConnection(nodes *nodes, tokens *tokens, options Options) *connection {
	var shared *sessions
	if options.Session {
		shared = &sessions{open: map[route]*session{}}
	}
	return &connection{
		sessions:       shared,
		nodes:          nodes,
		tokens:         tokens,
		retryFor:       cmp.Or(options.RetryFor, defaultRetryFor),
		attemptTimeout: cmp.Or(options.AttemptTimeout, defaultAttemptTimeout),
	}
}

func (c *connection) Invoke(ctx context.Context, method string, args, reply any, options ...grpc.CallOption) error {
	request := withRequestID(args.(proto.Message))
	return c.retry(ctx, request, func(ctx context.Context, node *node, _ func()) error {
		ctx, cancel := context.WithTimeout(ctx, c.attemptTimeout)
		defer cancel()
		if move, isMove := request.(*kozyrv1.PlayRequest); isMove && c.sessions != nil {
			played, err := c.sessions.play(ctx, node, proto.CloneOf(move))
			if err == nil {
				proto.Merge(reply.(proto.Message), played)
			}
			return err
		}
		return node.Invoke(ctx, method, request, reply, options...)
	})
}

// retry calls try until it succeeds or no other attempt can help. A stream tells of its progress.
func (c *connection) retry(
	ctx context.Context,
	request proto.Message,
	try func(ctx context.Context, node *node, progress func()) error,
) error {
	// gRPC would report text that is not UTF-8 just as it reports a cut connection.
	if _, err := proto.Marshal(request); err != nil {
		return fmt.Errorf("kozyr: the request cannot be sent: %w", err)
	}
	backoff := backoff{retryFor: c.retryFor}
	for {
		attempt, err := c.begin(ctx)
		if err != nil {
			return err
		}
		again, err := c.settle(ctx, attempt, try(attempt.headers(ctx, request), attempt.node, backoff.reset))
		if !again {
			return err
		}
		if err := backoff.pause(ctx, err.(*Error)); err != nil {
			return err
		}
	}
}

func (c *connection) begin(ctx context.Context) (attempt, error) {
	token, err := c.tokens.current(ctx)
	node, turn := c.nodes.current()
	return attempt{node, turn, token}, err
}

// settle gives the caller's error for gRPC's, and gets ready for another attempt if one can help.
func (c *connection) settle(ctx context.Context, a attempt, err error) (again bool, _ error) {
	refusal, fromGRPC := status.FromError(err)
	_, settled := errors.AsType[*Error](err)
	switch {
	case err == nil || !fromGRPC || settled:
		return false, err
	case ctx.Err() != nil:
		return false, ctx.Err()
	case c.nodes.closed.Load():
		return false, ErrClosed
	}
	failure := errorOf(refusal, a.node.address)
	if failure.tokenExpired() {
		return c.tokens.expire(ctx, a.token), failure
	}
	if failure.transient() && failure.Code != codes.ResourceExhausted {
		c.nodes.leave(a.turn)
	}
	return failure.transient(), failure
}

func (a attempt) headers(ctx context.Context, request any) context.Context {
	if a.token != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+a.token)
	}
	if about, ok := request.(interface{ GetMatchId() string }); ok && matchIDPattern.MatchString(about.GetMatchId()) {
		ctx = metadata.AppendToOutgoingContext(ctx, "kozyr-match-id", about.GetMatchId())
	}
	return ctx
}

// withRequestID gives a copy with a fresh id, if the request takes one and has none.
func withRequestID(request proto.Message) proto.Message {
	message := request.ProtoReflect()
	field := message.Descriptor().Fields().ByName("request_id")
	if field == nil || message.Has(field) {
		return request
	}
	copied := message.New()
	proto.Merge(copied.Interface(), request)
	copied.Set(field, protoreflect.ValueOfString(base64.RawURLEncoding.EncodeToString(randomBytes(12))))
	return copied.Interface()
}
