package kozyr

import (
	"context"
	"errors"
	"fmt"

	"kozyr/client/kozyrv1"
)

// sitWithDevice is the part of [Client.Join] for a match with signed play.
func (t *Table) sitWithDevice(ctx context.Context, request *kozyrv1.JoinMatchRequest, at seating) error {
	own, err := t.stored().secretsHolding(at.own())
	switch {
	case err != nil:
	case at.own() == nil:
		at, err = t.joinWithDevice(ctx, request)
	case own != nil && at.isWaiting():
		err = t.stored().hold(seatedBeforeStart, at) // The process may have died before the answer came.
	case own != nil:
		err = t.stored().hold(tookOverAfterStart, at)
	case t.PlayerID == "" && at.isWaiting() && !at.match.SeatsLocked:
		_, err = t.takeOver(ctx, at) // Otherwise no seed would come at the lock.
	}
	if err != nil {
		return err
	}
	return t.revealIfAsked(ctx, at)
}

func (t *Table) joinWithDevice(ctx context.Context, request *kozyrv1.JoinMatchRequest) (seating, error) {
	own, err := t.secretsForOpenTable()
	if err != nil {
		return seating{}, err
	}
	t.Seed, request.Device = own.seed, t.device(own)
	joined, err := t.client.Matches.JoinMatch(ctx, request)
	if err != nil {
		return seating{}, err
	}
	at := seating{joined.Match, &joined.Seat}
	return at, t.stored().hold(seatedBeforeStart, at)
}

func (t *Table) takeOver(ctx context.Context, at seating) (*secrets, error) {
	how, makeSecrets := seatedBeforeStart, t.secretsForOpenTable
	if at.isPlaying() {
		how, makeSecrets = tookOverAfterStart, t.stored().makeSecrets
	}
	own, err := makeSecrets()
	if err != nil {
		return nil, err
	}
	changed, err := t.client.Matches.ChangeDevice(ctx, &kozyrv1.ChangeDeviceRequest{MatchId: t.MatchID, Device: t.device(own)})
	if err != nil {
		return nil, err
	}
	at.match = changed.Match
	t.seen.noteSeating(at)
	return own, t.stored().hold(how, at)
}

// secretsForOpenTable refuses a server that knows the seed, since it is trying for a second deal.
func (t *Table) secretsForOpenTable() (*secrets, error) {
	if lock, err := t.stored().lock(); err != nil {
		return nil, err
	} else if lock != nil {
		return nil, fmt.Errorf("%w: the server has your seed already, so you cannot sit down again", ErrCommitment)
	}
	return t.stored().makeSecrets()
}

func (t *Table) device(own *secrets) *kozyrv1.Device {
	return &kozyrv1.Device{PublicKey: own.publicKey, SeedHash: seedHash(t.MatchID, own.seed)}
}

// secretsToReveal gives nil unless the match waits for this device's seed.
func (t *Table) secretsToReveal(at seating) (*secrets, error) {
	if !at.awaitsOwnSeed() {
		return nil, nil
	}
	return t.stored().secretsHolding(at.own())
}

// revealIfAsked goes by the latest version, since what asks for the seed may be old news.
func (t *Table) revealIfAsked(ctx context.Context, at seating) error {
	own, err := t.secretsToReveal(at)
	if own != nil {
		_, err = t.Look(ctx)
	}
	return err
}

// reveal signs the seed for one history alone, however often the server asks.
func (t *Table) reveal(ctx context.Context, latest *kozyrv1.Update, own *secrets) error {
	lock, err := t.stored().lock()
	if lock == nil && err == nil {
		lock, err = t.lockTo(ctx, latest.Receipt)
	}
	if err != nil {
		return err
	}
	signature, err := own.sign(commandStatement(t.MatchID, lock.Version, lock.Hash, latest.GetSeat(), "reveal", own.seed))
	if err != nil {
		return err
	}
	_, err = t.client.Matches.RevealSeed(ctx, &kozyrv1.RevealSeedRequest{
		MatchId: t.MatchID, PlayerId: t.PlayerID, Seed: own.seed, SeenVersion: lock.Version, Signature: signature,
	})
	if refusal, ok := errors.AsType[*Error](err); ok {
		switch refusal.Reason {
		case kozyrv1.Reason_REASON_SEED_REFUSED, kozyrv1.Reason_REASON_MATCH_OVER:
			return nil // Another watch was quicker, or the table has been called off.
		case kozyrv1.Reason_REASON_SIGNATURE_INVALID, kozyrv1.Reason_REASON_STALE_MOVE, kozyrv1.Reason_REASON_VERSION_NOT_FOUND:
			return fmt.Errorf("%w: the server wants your seed for seats other than those it signed", ErrCommitment)
		}
	}
	return err
}

// lockTo checks and stores a receipt, for which it asks if it is given none.
func (t *Table) lockTo(ctx context.Context, receipt *kozyrv1.Receipt) (*kozyrv1.Receipt, error) {
	if receipt == nil {
		answer, err := t.client.Audit.GetReceipt(ctx, &kozyrv1.GetReceiptRequest{MatchId: t.MatchID})
		if err != nil {
			return nil, err
		}
		receipt = answer.Receipt
	}
	keys, err := t.client.trustedKeys(ctx)
	if err != nil {
		return nil, err
	}
	if !isSignedReceipt(t.MatchID, receipt, keys) {
		return nil, fmt.Errorf("%w: no trusted key has signed the locked seats", ErrCommitment)
	}
	return t.stored().lockTo(receipt)
}
