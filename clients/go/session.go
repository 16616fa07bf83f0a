package kozyr

import (
	"cmp"
	"context"
	"io"
	"strings"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"kozyr/client/kozyrv1"
)

const (
	commandsInABatch = 250
	mostUnread       = 1000 // replies, for each watch
)

var (
	errSessionEnded = status.Error(codes.Unavailable, "the session ended")
	errNotRead      = status.Error(codes.Unavailable, "the watch was not being read")
)

// sessions carry attempts at moves and watches on one Session for each node and token. A session
// never reconnects: its attempts fail, and their retries open the next. It ends with its last use.
type sessions struct {
	mu   sync.Mutex // guards each session too
	open map[route]*session
}

type route struct {
	node          *node
	authorization string
}

type session struct {
	*sessions
	route     route
	hangUp    context.CancelFunc
	lastTag   uint32
	exchanges map[uint32]*exchange
	outbox    []*kozyrv1.SessionCommand
	hasMail   chan struct{}
}

// An exchange is one command and its replies.
type exchange struct {
	ctx    context.Context
	unread []*kozyrv1.SessionReply
	end    error // io.EOF after the last reply
	news   chan struct{}
	mu     *sync.Mutex
}

func (all *sessions) play(ctx context.Context, node *node, request *kozyrv1.PlayRequest) (*kozyrv1.PlayResponse, error) {
	reply, err := all.ask(ctx, node, &kozyrv1.SessionCommand{Kind: &kozyrv1.SessionCommand_Play{Play: request}}).next()
	return reply.GetPlayed(), err
}

func (all *sessions) watch(ctx context.Context, node *node, request *kozyrv1.WatchRequest) receiver[kozyrv1.WatchResponse] {
	return all.ask(ctx, node, &kozyrv1.SessionCommand{Kind: &kozyrv1.SessionCommand_Watch{Watch: request}})
}

// ask sends a command, and gives it up when its context ends.
func (all *sessions) ask(ctx context.Context, node *node, command *kozyrv1.SessionCommand) *exchange {
	all.mu.Lock()
	defer all.mu.Unlock()
	s := all.sessionFor(ctx, node)
	s.lastTag++
	tag, e := s.lastTag, &exchange{ctx: ctx, news: make(chan struct{}, 1), mu: &all.mu}
	command.Tag, s.exchanges[tag] = tag, e
	s.send(command)
	context.AfterFunc(ctx, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		s.abandon(tag, status.FromContextError(ctx.Err()).Err())
	})
	return e
}

func (all *sessions) sessionFor(ctx context.Context, node *node) *session {
	headers, _ := metadata.FromOutgoingContext(ctx)
	way := route{node, strings.Join(headers["authorization"], "")}
	if s := all.open[way]; s != nil {
		return s
	}
	ctx, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	s := &session{sessions: all, route: way, hangUp: hangUp, exchanges: map[uint32]*exchange{}, hasMail: make(chan struct{}, 1)}
	all.open[way] = s
	go s.run(ctx)
	return s
}

func (s *session) run(ctx context.Context) {
	stream, err := kozyrv1.NewMatchServiceClient(s.route.node).Session(ctx)
	if err == nil {
		go s.write(ctx, stream)
		err = s.read(stream)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for tag := range s.exchanges {
		s.finish(tag, err)
	}
}

// write sends whatever has gathered while the last batch was on its way.
func (s *session) write(ctx context.Context, stream kozyrv1.MatchService_SessionClient) {
	for ctx.Err() == nil {
		s.mu.Lock()
		batch := s.outbox[:min(len(s.outbox), commandsInABatch)]
		s.outbox = s.outbox[len(batch):]
		s.mu.Unlock()
		if len(batch) == 0 {
			select {
			case <-s.hasMail:
			case <-ctx.Done():
			}
		} else if stream.Send(&kozyrv1.SessionRequest{Commands: batch}) != nil {
			return // The reader learns why.
		}
	}
}

func (s *session) read(stream kozyrv1.MatchService_SessionClient) error {
	for {
		response, err := stream.Recv()
		if err == io.EOF {
			return errSessionEnded
		} else if err != nil {
			return err
		}
		s.mu.Lock()
		for _, reply := range response.Replies {
			s.deliver(reply)
		}
		s.mu.Unlock()
	}
}

func (s *session) deliver(reply *kozyrv1.SessionReply) {
	e := s.exchanges[reply.Tag]
	switch {
	case e == nil:
	case reply.GetRefusal() != nil:
		s.finish(reply.Tag, statusOf(reply.GetRefusal()).Err())
	case reply.GetWatchEnded() != nil:
		s.finish(reply.Tag, io.EOF)
	case len(e.unread) >= mostUnread:
		// It resumes once its reader has caught up, and holds up no other watch meanwhile.
		s.abandon(reply.Tag, errNotRead)
	default:
		e.unread = append(e.unread, reply)
		ring(e.news)
		if reply.GetPlayed() != nil {
			s.finish(reply.Tag, io.EOF)
		}
	}
}

func (s *session) send(command *kozyrv1.SessionCommand) {
	s.outbox = append(s.outbox, command)
	ring(s.hasMail)
}

func (s *session) abandon(tag uint32, why error) {
	if s.exchanges[tag] != nil {
		s.send(&kozyrv1.SessionCommand{Tag: tag, Kind: &kozyrv1.SessionCommand_Unwatch_{Unwatch: &kozyrv1.SessionCommand_Unwatch{}}})
		s.finish(tag, why)
	}
}

func (s *session) finish(tag uint32, why error) {
	e := s.exchanges[tag]
	e.end = why
	ring(e.news)
	if delete(s.exchanges, tag); len(s.exchanges) == 0 {
		delete(s.open, s.route)
		s.hangUp()
	}
}

func (e *exchange) next() (*kozyrv1.SessionReply, error) {
	for {
		e.mu.Lock()
		unread, end := e.unread, e.end
		e.unread = unread[min(len(unread), 1):]
		e.mu.Unlock()
		if err := status.FromContextError(e.ctx.Err()).Err(); err != nil || (len(unread) == 0 && end != nil) {
			return nil, cmp.Or(err, end)
		} else if len(unread) > 0 {
			return unread[0], nil
		}
		<-e.news
	}
}

// Recv gives a watch's replies as the Watch call would.
func (e *exchange) Recv() (*kozyrv1.WatchResponse, error) {
	reply, err := e.next()
	response := &kozyrv1.WatchResponse{}
	if update := reply.GetUpdate(); update != nil {
		response.Kind = &kozyrv1.WatchResponse_Update{Update: update}
	} else if presence := reply.GetPresence(); presence != nil {
		response.Kind = &kozyrv1.WatchResponse_Presence{Presence: presence}
	} else if signal := reply.GetSignal(); signal != nil {
		response.Kind = &kozyrv1.WatchResponse_Signal{Signal: signal}
	}
	return response, err
}

func ring(bell chan struct{}) {
	select {
	case bell <- struct{}{}:
	default:
	}
}
