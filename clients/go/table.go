package kozyr

import (
	"context"
	"io"
	"slices"
	"sync"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"kozyr/client/kozyrv1"
)

// A Table is one match, as one player or spectator has it. [Client.Join] and [Client.Table] make
// one. Its methods are safe for concurrent use.
type Table struct {
	// MatchID is the match.
	MatchID string
	// PlayerID is the player for whom a platform acts. A player leaves it empty.
	PlayerID string
	// Commitment is what [Client.Join] checked.
	Commitment *kozyrv1.Commitment
	// Seed is what [Client.Join] added to the shuffle. It is nil if the player was seated already.
	Seed []byte

	client   *Client
	mu       sync.Mutex
	receipts []*kozyrv1.Receipt
}

// Play makes a move that was chosen at seenVersion, and gives the version that it made.
func (t *Table) Play(ctx context.Context, move *kozyrv1.Move, seenVersion uint32) (uint32, error) {
	answer, err := t.client.Matches.Play(ctx, &kozyrv1.PlayRequest{
		MatchId: t.MatchID, PlayerId: t.PlayerID, Move: move, SeenVersion: &seenVersion,
	})
	return answer.GetVersion(), err
}

// Reclaim takes the seat back from the bot that stands in.
func (t *Table) Reclaim(ctx context.Context) error {
	_, err := t.client.Matches.ReclaimSeat(ctx, &kozyrv1.ReclaimSeatRequest{MatchId: t.MatchID, PlayerId: t.PlayerID})
	return err
}

// SendEmote says an emote to the table.
func (t *Table) SendEmote(ctx context.Context, emote kozyrv1.Emote) error {
	_, err := t.client.Matches.SendSignal(ctx, &kozyrv1.SendSignalRequest{
		MatchId: t.MatchID, PlayerId: t.PlayerID, Content: &kozyrv1.SendSignalRequest_Emote{Emote: emote},
	})
	return err
}

// SendText says a text to the table, where the tenant allows that.
func (t *Table) SendText(ctx context.Context, text string) error {
	_, err := t.client.Matches.SendSignal(ctx, &kozyrv1.SendSignalRequest{
		MatchId: t.MatchID, PlayerId: t.PlayerID, Content: &kozyrv1.SendSignalRequest_Text{Text: text},
	})
	return err
}

// Record gives the record of a match that is over, with its proof: the file for "kozyr verify".
func (t *Table) Record(ctx context.Context) ([]byte, error) {
	request := &kozyrv1.ExportMatchRequest{MatchId: t.MatchID}
	return export(ctx, t.client.connection, request, (*kozyrv1.ExportMatchResponse).GetChunk,
		func(ctx context.Context, node *node) (receiver[kozyrv1.ExportMatchResponse], error) {
			return kozyrv1.NewAuditServiceClient(node).ExportMatch(ctx, request)
		})
}

// Receipts gives the receipts that came with the updates so far.
func (t *Table) Receipts() []*kozyrv1.Receipt {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.receipts)
}

// WriteReceipts writes them as JSON Lines: the file for "kozyr verify --receipt".
func (t *Table) WriteReceipts(w io.Writer) error {
	for _, receipt := range t.Receipts() {
		line, err := protojson.Marshal(receipt)
		if err == nil {
			_, err = w.Write(append(line, '\n'))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// keep holds on to both of two receipts that disagree about a version, as they prove a fork.
func (t *Table) keep(receipt *kozyrv1.Receipt) {
	t.mu.Lock()
	defer t.mu.Unlock()
	same := func(kept *kozyrv1.Receipt) bool { return proto.Equal(kept, receipt) }
	if receipt != nil && !slices.ContainsFunc(t.receipts, same) {
		t.receipts = append(t.receipts, receipt)
	}
}
