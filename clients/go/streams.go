package kozyr

import (
	"context"
	"errors"
	"io"
	"iter"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// errStop ends a stream of which no more is wanted.
var errStop = errors.New("stop")

// NewStream opens a stream that does not resume. After it fails, the next one has a fresh token or
// goes to another node, as the failure calls for.
func (c *connection) NewStream(
	ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption,
) (grpc.ClientStream, error) {
	attempt, err := c.begin(ctx)
	if err != nil {
		return nil, err
	}
	settle := func(err error) error {
		_, err = c.settle(ctx, attempt, err)
		return err
	}
	stream, err := attempt.node.NewStream(attempt.headers(ctx, nil), desc, method, options...)
	if err != nil {
		return nil, settle(err)
	}
	return plainStream{stream, settle}, nil
}

type plainStream struct {
	grpc.ClientStream
	settle func(error) error
}

func (s plainStream) RecvMsg(message any) error {
	return s.settle(s.ClientStream.RecvMsg(message))
}

type receiver[Response any] interface {
	Recv() (*Response, error)
}

// A resumable is a server stream that is opened again after each failure.
type resumable[Response any] struct {
	request proto.Message
	// open has to say where to resume.
	open   func(context.Context, *node) (receiver[Response], error)
	handle func(*Response) error
	// complete says whether a stream that has ended without an error had nothing more to give.
	complete func() (bool, error)
}

func (r resumable[Response]) run(ctx context.Context, c *connection) error {
	return c.retry(ctx, r.request, func(ctx context.Context, node *node, progress func()) error {
		ctx, hangUp := context.WithCancel(ctx)
		defer hangUp()
		stream, err := r.open(ctx, node)
		for err == nil {
			var response *Response
			if response, err = stream.Recv(); err == nil {
				progress()
				err = r.handle(response)
			}
		}
		if err != io.EOF {
			return err
		}
		if complete, err := r.complete(); complete || err != nil {
			return err
		}
		return status.Error(codes.Unavailable, "the stream ended early")
	})
}

// export gives the whole text of a stream of chunks. It cannot resume, so each attempt starts afresh.
func export[Response any](
	ctx context.Context, c *connection, request proto.Message,
	chunk func(*Response) []byte, open func(context.Context, *node) (receiver[Response], error),
) ([]byte, error) {
	var text []byte
	err := resumable[Response]{
		request: request,
		open: func(ctx context.Context, node *node) (receiver[Response], error) {
			text = nil
			return open(ctx, node)
		},
		handle: func(response *Response) error {
			text = append(text, chunk(response)...)
			return nil
		},
		complete: func() (bool, error) { return true, nil },
	}.run(ctx, c)
	if err != nil {
		return nil, err
	}
	return text, nil
}

// sequence makes an iterator of a function that emits values. An error is its last item.
func sequence[T any](run func(emit func(T) error) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		err := run(func(value T) error {
			if !yield(value, nil) {
				return errStop
			}
			return nil
		})
		if err != nil && err != errStop {
			var none T
			yield(none, err)
		}
	}
}
