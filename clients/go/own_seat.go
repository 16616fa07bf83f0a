package kozyr

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

	"kozyr/client/kozyrv1"
)

// CheckOwnSeat checks what only the player's device can, once a match with signed play is over.
// The error is [ErrOwnSeat] if the seat got this device's key too late or never, if it has since
// had another key or a move that this device did not sign, or if the log blames the player for a
// seed that was sent, or is not the one that the server signed. "kozyr verify" checks the rest.
func (t *Table) CheckOwnSeat(ctx context.Context) error {
	own, secretsErr := t.stored().secrets()
	seatedAs, seatedErr := t.stored().holder(seatedBeforeStart)
	tookOverAs, tookOverErr := t.stored().holder(tookOverAfterStart)
	playerID := cmp.Or(seatedAs, tookOverAs)
	lock, lockErr := t.stored().lock()
	if err := cmp.Or(secretsErr, seatedErr, tookOverErr, lockErr); err != nil {
		return err
	} else if own == nil || playerID == "" {
		return errors.New("kozyr: this device knows of no seat that it held in this match with signed play")
	}
	entries, err := t.entries(ctx)
	if err != nil {
		return err
	}
	keys, err := t.client.trustedKeys(ctx)
	if err != nil {
		return err
	}
	log, err := chain(t.MatchID, entries)
	if err != nil {
		return err
	}
	last := entries[len(entries)-1]
	head := &kozyrv1.Receipt{
		MatchId: t.MatchID, Version: uint32(len(entries)), Hash: log.hashes[len(entries)],
		KeyId: last.KeyId, Signature: last.Signature,
	}
	if !isSignedReceipt(t.MatchID, head, keys) {
		return fmt.Errorf("%w: no trusted key has signed this log", ErrOwnSeat)
	}
	// With these, "kozyr verify" holds the record to the same history.
	t.keep(lock)
	t.keep(head)
	for _, receipt := range t.Receipts() {
		if receipt.Version > head.Version || !bytes.Equal(receipt.Hash, log.hashes[receipt.Version]) {
			return faultAt(receipt.Version, "the server has signed another history")
		}
	}
	return claim{playerID, own.publicKey, seatedAs != "" || lock != nil, lock != nil}.check(log)
}

// A claim is what a device knows of its part in a match.
type claim struct {
	playerID  string
	publicKey []byte
	wasSeated bool // before the start
	sentSeed  bool
}

// check lets only the log say since when the device held the seat, because a server could name a
// later version to hide moves.
func (c claim) check(log matchLog) error {
	seats, started, held := holders{}, false, false
	for index, body := range log.bodies {
		version := uint32(index + 1)
		for _, event := range body.Events {
			seats.apply(event)
			started = started || event.GetStarted() != nil
			if c.sentSeed && !started && slices.Contains(event.GetEnded().GetAbsentPlayerIds(), c.playerID) {
				return faultAt(version, "you are blamed for a seed that you sent")
			}
		}
		if c.wasSeated && started && !held {
			return faultAt(version, "you sat down, but the match starts without this device's key")
		}
		seat, seated := seats.of(c.playerID)
		hasKey := seated && bytes.Equal(seats[seat].key, c.publicKey)
		if held = held || hasKey; !held {
			continue
		}
		if seated && !hasKey {
			return faultAt(version, "your seat has a key that is not this device's")
		}
		play := body.GetCommand().GetPlay()
		if play != nil && cmp.Or(play.PlayerId, body.GetActor().GetSubject()) == c.playerID && !c.signed(log, play, version, seat) {
			return faultAt(version, "it is a move for you that this device did not sign")
		}
	}
	if !held {
		return faultAt(uint32(len(log.bodies)), "your seat has never had this device's key")
	}
	return nil
}

func (c claim) signed(log matchLog, play *kozyrv1.Command_Play, version, seat uint32) bool {
	content, err := proto.Marshal(play.Move)
	seen := play.GetSeenVersion()
	return err == nil && seen < version &&
		isSignedByDevice(c.publicKey, commandStatement(log.matchID, seen, log.hashes[seen], seat, "play", content), play.Signature)
}

func faultAt(version uint32, cause string) error {
	return fmt.Errorf("%w: at version %d, %s", ErrOwnSeat, version, cause)
}
