package kozyr

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"fmt"

	"google.golang.org/protobuf/proto"

	"kozyr/client/kozyrv1"
)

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
	key := keyNamed(commitment.KeyId, keys)
	if key == nil {
		return fmt.Errorf("%w: its key is not trusted", ErrCommitment)
	}
	promise := statement("kozyr/v1/commitment", match.MatchId, commitment.SeedHash, digest(commitment.Settings))
	if !matchIDPattern.MatchString(match.MatchId) || !ed25519.Verify(key, promise, commitment.Signature) {
		return fmt.Errorf("%w: its signature is wrong", ErrCommitment)
	}
	signed := &kozyrv1.Settings{}
	if proto.Unmarshal(commitment.Settings, signed) != nil || !proto.Equal(signed, match.Settings) {
		return fmt.Errorf("%w: the match's settings are not those that were signed", ErrCommitment)
	}
	return nil
}

// isSignedReceipt says whether one of the keys signed this receipt for this match.
func isSignedReceipt(matchID string, receipt *kozyrv1.Receipt, keys []ed25519.PublicKey) bool {
	key := keyNamed(receipt.GetKeyId(), keys)
	signed := statement("kozyr/v1/head", matchID, u32(receipt.GetVersion()), receipt.GetHash())
	return key != nil && receipt.GetMatchId() == matchID && ed25519.Verify(key, signed, receipt.Signature)
}

func keyNamed(keyID string, keys []ed25519.PublicKey) ed25519.PublicKey {
	for _, key := range keys {
		if len(key) == ed25519.PublicKeySize && hex.EncodeToString(digest(key)[:8]) == keyID {
			return key
		}
	}
	return nil
}
