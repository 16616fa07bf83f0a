package kozyr

import (
	"context"
	"crypto/rand"
	"fmt"

	"kozyr/client/kozyrv1"
)

// A JoinOption changes how [Client.Join] takes a seat.
type JoinOption func(*kozyrv1.JoinMatchRequest)

// InviteCode opens an invite-only match. With it, the match's id may be empty.
func InviteCode(code string) JoinOption {
	return func(request *kozyrv1.JoinMatchRequest) { request.InviteCode = code }
}

// AtSeat takes this seat, in place of the one kept for the player or the first open one.
func AtSeat(seat uint32) JoinOption {
	return func(request *kozyrv1.JoinMatchRequest) { request.Seat = &seat }
}

// ForPlayer names the player for whom a platform acts.
func ForPlayer(playerID string) JoinOption {
	return func(request *kozyrv1.JoinMatchRequest) { request.PlayerId = playerID }
}

// Join checks the server's commitment, and only then takes a seat with a fresh seed for the
// shuffle. If the check fails, the error is [ErrCommitment]. A player who already sits in the
// match gets its table.
//
// With signed play it names this device, also in place of a seated player's other one while the
// seats are not locked. It reveals the seed if that is due. Otherwise [Table.Watch] does so later.
func (c *Client) Join(ctx context.Context, matchID string, options ...JoinOption) (*Table, error) {
	request := &kozyrv1.JoinMatchRequest{}
	for _, option := range options {
		option(request)
	}
	shown, err := c.Matches.GetMatch(ctx, &kozyrv1.GetMatchRequest{
		MatchId: matchID, InviteCode: request.InviteCode, PlayerId: request.PlayerId,
	})
	if err != nil {
		return nil, err
	}
	keys, err := c.trustedKeys(ctx)
	if err != nil {
		return nil, err
	}
	match := shown.Match
	if matchID != "" && match.GetMatchId() != matchID {
		return nil, fmt.Errorf("%w: the server showed another match", ErrCommitment)
	}
	if err := checkCommitment(match, keys); err != nil {
		return nil, err
	}
	table := c.Table(match.MatchId)
	table.PlayerID, table.Commitment = request.PlayerId, match.Commitment
	request.MatchId = match.MatchId
	at := seatingIn(match, shown.Update)
	table.seen.noteSeating(at)
	if at.isSigned() {
		if err := table.sitWithDevice(ctx, request, at); err != nil {
			return nil, err
		}
		return table, nil
	}
	if at.own() != nil {
		return table, nil
	}
	table.Seed = randomBytes(seedSize)
	request.Seed = table.Seed
	if _, err := c.Matches.JoinMatch(ctx, request); err != nil {
		return nil, err
	}
	return table, nil
}

func randomBytes(count int) []byte {
	bytes := make([]byte, count)
	rand.Read(bytes) // It never fails.
	return bytes
}
