package kozyr

import "context"

// A signedCommand is what signed play adds to a command. It is zero for one that goes unsigned.
type signedCommand struct {
	seenVersion uint32
	signature   []byte
}

// sign signs a command that answers a version, or for nil the latest.
func (t *Table) sign(ctx context.Context, version *uint32, kind string, content []byte) (signedCommand, error) {
	at := t.seen.seating()
	if at.match != nil && !at.isSigned() {
		return signedCommand{}, nil
	}
	own, err := t.stored().secretsHolding(at.own())
	if err != nil {
		return signedCommand{}, err
	}
	if own == nil || !at.isPlaying() || version == nil || t.seen.hash(*version) == nil {
		latest, err := t.fetch(ctx, nil)
		if err != nil {
			return signedCommand{}, err
		}
		if at = seatingIn(latest.Match, latest); version == nil {
			version = &latest.Version
		}
		if own, err = t.secretsToMove(ctx, at); own == nil || err != nil {
			return signedCommand{}, err
		}
	}
	hash := t.seen.hash(*version)
	if hash == nil {
		answered, err := t.fetch(ctx, version)
		if err != nil {
			return signedCommand{}, err
		}
		hash = answered.Hash
	}
	signature, err := own.sign(commandStatement(t.MatchID, *version, hash, *at.seat, kind, content))
	return signedCommand{*version, signature}, err
}

// secretsToMove takes the seat from a player's other device. It gives nil for a platform that does
// not hold the seat, and where the server needs no signature to say why there is no move.
func (t *Table) secretsToMove(ctx context.Context, at seating) (*secrets, error) {
	if !at.isSigned() || at.own() == nil {
		return nil, nil
	}
	own, err := t.stored().secretsHolding(at.own())
	if own != nil || err != nil || t.PlayerID != "" || !at.isPlaying() {
		return own, err
	}
	return t.takeOver(ctx, at)
}
