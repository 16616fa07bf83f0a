package kozyr

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"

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
	if isSeated(match, shown.Update) {
		return table, nil
	}
	table.Seed = randomBytes(32)
	request.MatchId, request.Seed = match.MatchId, table.Seed
	if _, err := c.Matches.JoinMatch(ctx, request); err != nil {
		return nil, err
	}
	return table, nil
}

func isSeated(match *kozyrv1.Match, update *kozyrv1.Update) bool {
	if update == nil || update.Seat == nil {
		return false
	}
	return *update.Seat < uint32(len(match.Seats)) && match.Seats[*update.Seat].Taken
}

func (c *Client) trustedKeys(ctx context.Context) ([]ed25519.PublicKey, error) {
	if c.keys != nil {
		return c.keys, nil
	}
	listed, err := c.Audit.ListSigningKeys(ctx, &kozyrv1.ListSigningKeysRequest{})
	var keys []ed25519.PublicKey
	for _, key := range listed.GetKeys() {
		keys = append(keys, key.PublicKey)
	}
	return keys, err
}

func checkCommitment(match *kozyrv1.Match, keys []ed25519.PublicKey) error {
	commitment := match.GetCommitment()
	if commitment == nil {
		return fmt.Errorf("%w: the match has none", ErrCommitment)
	}
	signer := slices.IndexFunc(keys, func(key ed25519.PublicKey) bool {
		hash := sha256.Sum256(key)
		return len(key) == ed25519.PublicKeySize && hex.EncodeToString(hash[:8]) == commitment.KeyId
	})
	if signer < 0 {
		return fmt.Errorf("%w: its key is not trusted", ErrCommitment)
	}
	matchID, err := hex.DecodeString(match.MatchId)
	settingsHash := sha256.Sum256(commitment.Settings)
	statement := slices.Concat([]byte("kozyr/v1/commitment\x00"), matchID, commitment.SeedHash, settingsHash[:])
	if err != nil || !ed25519.Verify(keys[signer], statement, commitment.Signature) {
		return fmt.Errorf("%w: its signature is wrong", ErrCommitment)
	}
	signed := &kozyrv1.Settings{}
	if proto.Unmarshal(commitment.Settings, signed) != nil || !proto.Equal(signed, match.Settings) {
		return fmt.Errorf("%w: the match's settings are not those that were signed", ErrCommitment)
	}
	return nil
}

func randomBytes(count int) []byte {
	bytes := make([]byte, count)
	rand.Read(bytes) // It never fails.
	return bytes
}
