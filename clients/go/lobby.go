package kozyr

import (
	"context"

	"google.golang.org/grpc"

	"kozyr/client/kozyrv1"
)

// QuickMatch waits for players who ask for the same terms, and gives the match to [Client.Join].
// It keeps its place in the queue across a cut connection. To give up, cancel the context.
func (c *Client) QuickMatch(ctx context.Context, request *kozyrv1.QuickMatchRequest) (*kozyrv1.Match, error) {
	request = withRequestID(request).(*kozyrv1.QuickMatchRequest)
	var match *kozyrv1.Match
	err := resumable[kozyrv1.QuickMatchResponse]{
		request: request,
		open: func(ctx context.Context, node *grpc.ClientConn) (receiver[kozyrv1.QuickMatchResponse], error) {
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
