package kozyr

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"google.golang.org/protobuf/proto"

	"kozyr/client/kozyrv1"
)

// rememberedSignals is far more than the 50 that the server sends again when a watch resumes.
const rememberedSignals = 1000

// A WatchOption changes what [Table.Watch] gives.
type WatchOption func(*watch)

type watch struct {
	table      *Table
	request    *kozyrv1.WatchRequest
	emit       func(*kozyrv1.Update) error
	onPresence func(playerIDs []string)
	onSignal   func(*kozyrv1.Signal)
	heard      []string // the ids of the latest signals
	over       bool
}

// After begins after this version, in place of with the latest. After(0) gives them all.
func After(version uint32) WatchOption {
	return func(w *watch) { w.request.AfterVersion = &version }
}

// Through shows a match that is over through other eyes than the caller's.
func Through(perspective *kozyrv1.Perspective) WatchOption {
	return func(w *watch) { w.request.Perspective = perspective }
}

// OnPresence is told which players are connected, whenever that may have changed.
func OnPresence(tell func(playerIDs []string)) WatchOption {
	return func(w *watch) { w.onPresence = tell }
}

// OnSignal is told each chat message once, beginning with the last 50. Without it, the watch gets none.
func OnSignal(tell func(*kozyrv1.Signal)) WatchOption {
	return func(w *watch) { w.onSignal, w.request.Signals = tell, true }
}

// SignalsAfterEnd keeps a watch with [OnSignal] open for the 5 minutes of chat after the match.
func SignalsAfterEnd() WatchOption {
	return func(w *watch) { w.request.SignalsAfterEnd = true }
}

// Watch gives each version once, in order, until the match is over. An error is the last item.
// Leaving the loop closes the stream. With signed play it reveals the seed when that is due.
func (t *Table) Watch(ctx context.Context, options ...WatchOption) iter.Seq2[*kozyrv1.Update, error] {
	return sequence(func(emit func(*kozyrv1.Update) error) error {
		w := &watch{table: t, request: &kozyrv1.WatchRequest{MatchId: t.MatchID, PlayerId: t.PlayerID}, emit: emit}
		for _, option := range options {
			option(w)
		}
		if w.request.GetAfterVersion() > 0 && t.seen.seating().mayAwaitSeeds() {
			// The lock may lie before the watch's beginning, and then no update would tell of it.
			if _, err := t.Look(ctx); err != nil {
				return err
			}
		}
		return resumable[kozyrv1.WatchResponse]{
			request:  w.request,
			open:     w.open,
			handle:   func(response *kozyrv1.WatchResponse) error { return w.handle(ctx, response) },
			complete: func() (bool, error) { return w.complete(ctx) },
		}.run(ctx, t.client.connection)
	})
}

func (w *watch) open(ctx context.Context, node *node) (receiver[kozyrv1.WatchResponse], error) {
	if sessions := w.table.client.connection.sessions; sessions != nil {
		return sessions.watch(ctx, node, proto.CloneOf(w.request)), nil
	}
	return kozyrv1.NewMatchServiceClient(node).Watch(ctx, w.request)
}

func (w *watch) handle(ctx context.Context, response *kozyrv1.WatchResponse) error {
	if presence := response.GetPresence(); presence != nil && w.onPresence != nil {
		w.onPresence(presence.PlayerIds)
	}
	if signal := response.GetSignal(); signal != nil && w.onSignal != nil && w.isNew(signal) {
		w.onSignal(signal)
	}
	update := response.GetUpdate()
	if update == nil {
		return nil
	}
	if last := w.request.AfterVersion; last != nil && update.Version != *last+1 {
		return fmt.Errorf("kozyr: the server sent version %d after version %d", update.Version, *last)
	}
	w.request.AfterVersion, w.over = new(update.Version), isOver(update.Status)
	w.request.AfterHash = update.Hash
	w.table.keep(update.Receipt)
	if w.request.Perspective == nil {
		w.table.seen.note(update)
		if err := w.table.revealIfAsked(ctx, seatingIn(update.Match, update)); err != nil {
			return err
		}
	}
	return w.emit(update)
}

// isNew notes the signal's id among the latest. One without an id is always new.
func (w *watch) isNew(signal *kozyrv1.Signal) bool {
	if signal.SignalId != "" && slices.Contains(w.heard, signal.SignalId) {
		return false
	}
	if w.heard = append(w.heard, signal.SignalId); len(w.heard) > rememberedSignals {
		w.heard = w.heard[1:]
	}
	return true
}

// complete has to ask if the watch began after the match's last version, and so got nothing.
func (w *watch) complete(ctx context.Context) (bool, error) {
	if w.over {
		return true, nil
	}
	shown, err := w.table.client.Matches.GetMatch(ctx, &kozyrv1.GetMatchRequest{
		MatchId: w.request.MatchId, PlayerId: w.request.PlayerId,
	})
	match := shown.GetMatch()
	return isOver(match.GetStatus()) && match.Version <= w.request.GetAfterVersion(), err
}

func isOver(status kozyrv1.Status) bool {
	return status == kozyrv1.Status_STATUS_FINISHED || status == kozyrv1.Status_STATUS_ABORTED
}
