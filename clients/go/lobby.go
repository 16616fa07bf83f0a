package kozyr

import (
	"context"
	"iter"

	"google.golang.org/protobuf/proto"

	"kozyr/client/kozyrv1"
)

// QuickMatch waits for players who ask for the same terms, and gives the match to [Client.Join].
// It keeps its place in the queue across a cut connection. To give up, call
// Lobby.CancelQuickMatch, which says if that is too late, or cancel the context.
func (c *Client) QuickMatch(ctx context.Context, request *kozyrv1.QuickMatchRequest) (*kozyrv1.Match, error) {
	request = proto.CloneOf(withRequestID(request).(*kozyrv1.QuickMatchRequest))
	request.CanSign = true
	var match *kozyrv1.Match
	err := resumable[kozyrv1.QuickMatchResponse]{
		request: request,
		open: func(ctx context.Context, node *node) (receiver[kozyrv1.QuickMatchResponse], error) {
			return kozyrv1.NewLobbyServiceClient(node).QuickMatch(ctx, request)
		},
		handle: func(response *kozyrv1.QuickMatchResponse) error {
			if match = response.GetMatch(); match != nil {
				return errStop
			}
			return nil
		},
		complete: func() (bool, error) { return false, nil },
	}.run(ctx, c.connection)
	if err != errStop {
		return nil, err
	}
	return match, nil
}

// Inbox gives what a player's open matches want of them: first all, and then each change. After a
// cut it begins again with the whole inbox, which is marked Complete. An error is the last item.
func (c *Client) Inbox(ctx context.Context, request *kozyrv1.WatchInboxRequest) iter.Seq2[*kozyrv1.WatchInboxResponse, error] {
	return sequence(func(emit func(*kozyrv1.WatchInboxResponse) error) error {
		return resumable[kozyrv1.WatchInboxResponse]{
			request: request,
			open: func(ctx context.Context, node *node) (receiver[kozyrv1.WatchInboxResponse], error) {
				return kozyrv1.NewLobbyServiceClient(node).WatchInbox(ctx, request)
			},
			handle: func(news *kozyrv1.WatchInboxResponse) error {
				if !news.Complete && len(news.Items) == 0 {
					return nil
				}
				return emit(news)
			},
			complete: func() (bool, error) { return false, nil },
		}.run(ctx, c.connection)
	})
}
