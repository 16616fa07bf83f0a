package kozyr

import (
	"context"
	"iter"

	"google.golang.org/protobuf/proto"

	"kozyr/client/kozyrv1"
)

// Events gives a platform its tenant's feed: each event once, in order. An error is the last item.
// Leaving the loop closes the stream.
func (c *Client) Events(ctx context.Context, request *kozyrv1.SubscribeRequest) iter.Seq2[*kozyrv1.FeedEvent, error] {
	return sequence(func(emit func(*kozyrv1.FeedEvent) error) error {
		rest := &kozyrv1.SubscribeRequest{}
		proto.Merge(rest, request)
		return resumable[kozyrv1.SubscribeResponse]{
			request: rest,
			open: func(ctx context.Context, node *node) (receiver[kozyrv1.SubscribeResponse], error) {
				return kozyrv1.NewFeedServiceClient(node).Subscribe(ctx, rest)
			},
			handle: func(response *kozyrv1.SubscribeResponse) error {
				for _, event := range response.Events {
					rest.AfterCursor, rest.AfterEventId = event.Cursor, event.EventId
					if err := emit(event); err != nil {
						return err
					}
				}
				return nil
			},
			complete: func() (bool, error) { return rest.StopAtEnd, nil },
		}.run(ctx, c.connection)
	})
}
