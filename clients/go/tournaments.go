package kozyr

import (
	"context"
	"iter"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"kozyr/client/kozyrv1"
)

// signingTournaments tells the server that this library can do signed play.
type signingTournaments struct {
	kozyrv1.TournamentServiceClient
}

func (s signingTournaments) JoinTournament(
	ctx context.Context, request *kozyrv1.JoinTournamentRequest, options ...grpc.CallOption,
) (*kozyrv1.JoinTournamentResponse, error) {
	asSigner := &kozyrv1.JoinTournamentRequest{CanSign: true}
	proto.Merge(asSigner, request)
	return s.TournamentServiceClient.JoinTournament(ctx, asSigner, options...)
}

// WatchTournament gives a tournament as it is, and then after each change, until it is over. After
// a cut, the first message has the whole bracket again. An error is the last item.
func (c *Client) WatchTournament(
	ctx context.Context, request *kozyrv1.WatchTournamentRequest,
) iter.Seq2[*kozyrv1.WatchTournamentResponse, error] {
	return sequence(func(emit func(*kozyrv1.WatchTournamentResponse) error) error {
		return resumable[kozyrv1.WatchTournamentResponse]{
			request: request,
			open: func(ctx context.Context, node *node) (receiver[kozyrv1.WatchTournamentResponse], error) {
				return kozyrv1.NewTournamentServiceClient(node).WatchTournament(ctx, request)
			},
			handle: func(news *kozyrv1.WatchTournamentResponse) error {
				status := news.GetTournament().GetStatus()
				err := emit(news)
				if status == kozyrv1.Tournament_STATUS_FINISHED || status == kozyrv1.Tournament_STATUS_CANCELLED {
					return errStop
				}
				return err
			},
			complete: func() (bool, error) { return false, nil },
		}.run(ctx, c.connection)
	})
}
