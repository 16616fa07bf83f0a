package kozyr

import (
	"cmp"
	"context"
	"fmt"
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
	seen     seen
	mu       sync.Mutex
	receipts []*kozyrv1.Receipt
}

// Look gives the latest version, with its Match. With signed play it reveals the seed if that is due.
func (t *Table) Look(ctx context.Context) (*kozyrv1.Update, error) {
	latest, err := t.fetch(ctx, nil)
	if err != nil {
		return nil, err
	}
	secrets, err := t.secretsToReveal(seatingIn(latest.Match, latest))
	if err != nil {
		return nil, err
	} else if secrets == nil {
		return latest, nil
	}
	if err := t.reveal(ctx, latest, secrets); err != nil {
		return nil, err
	}
	return t.fetch(ctx, nil)
}

// fetch gives a version, or for nil the latest.
func (t *Table) fetch(ctx context.Context, version *uint32) (*kozyrv1.Update, error) {
	shown, err := t.client.Matches.GetMatch(ctx, &kozyrv1.GetMatchRequest{
		MatchId: t.MatchID, PlayerId: t.PlayerID, Version: version,
	})
	if err != nil {
		return nil, err
	}
	update := cmp.Or(shown.Update, &kozyrv1.Update{})
	update.Match = shown.Match
	t.seen.note(update)
	return update, nil
}

// Play makes a move that was chosen at seenVersion, and gives the version that it made. With signed
// play it signs the move, after taking the seat over from the player's other device if need be.
func (t *Table) Play(ctx context.Context, move *kozyrv1.Move, seenVersion uint32) (uint32, error) {
	content, err := proto.Marshal(move)
	if err != nil {
		return 0, fmt.Errorf("kozyr: the request cannot be sent: %w", err)
	}
	answers := &seenVersion
	if move.GetResign() != nil {
		answers = nil // A resignation is never stale, but a signature for an old version would be.
	}
	signed, err := t.sign(ctx, answers, "play", content)
	if err != nil {
		return 0, err
	}
	answer, err := t.client.Matches.Play(ctx, &kozyrv1.PlayRequest{
		MatchId: t.MatchID, PlayerId: t.PlayerID, Move: move,
		SeenVersion: new(cmp.Or(signed.seenVersion, seenVersion)), Signature: signed.signature,
	})
	return answer.GetVersion(), err
}

// Reclaim takes the seat back from the bot that stands in. It is signed as [Table.Play] is.
func (t *Table) Reclaim(ctx context.Context) error {
	signed, err := t.sign(ctx, nil, "reclaim", nil)
	if err != nil {
		return err
	}
	_, err = t.client.Matches.ReclaimSeat(ctx, &kozyrv1.ReclaimSeatRequest{
		MatchId: t.MatchID, PlayerId: t.PlayerID, SeenVersion: signed.seenVersion, Signature: signed.signature,
	})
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

// Receipts gives the receipts that came with the updates so far, and from [Table.CheckOwnSeat].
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
