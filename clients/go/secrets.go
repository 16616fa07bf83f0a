package kozyr

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"math/big"
	"slices"
)

const (
	seedSize   = 32
	scalarSize = 32 // of P-256
)

var errDamagedStore = errors.New("kozyr: a file in the device's folder is damaged")

// secrets are a key and a seed for one seat alone, so that nothing links a player's matches.
type secrets struct {
	key       *ecdsa.PrivateKey
	publicKey []byte
	seed      []byte
}

// freshSecrets gives the bytes for [parseSecrets].
func freshSecrets() ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	scalar, err := key.Bytes()
	return slices.Concat(scalar, randomBytes(seedSize)), err
}

func parseSecrets(stored []byte) (*secrets, error) {
	if len(stored) != scalarSize+seedSize {
		return nil, errDamagedStore
	}
	key, err := ecdsa.ParseRawPrivateKey(elliptic.P256(), stored[:scalarSize])
	if err != nil {
		return nil, errDamagedStore
	}
	publicKey, err := key.PublicKey.Bytes()
	return &secrets{key, publicKey, slices.Clone(stored[scalarSize:])}, err
}

func (s *secrets) sign(statement []byte) ([]byte, error) {
	first, second, err := ecdsa.Sign(rand.Reader, s.key, digest(statement))
	if err != nil {
		return nil, err
	}
	return slices.Concat(first.FillBytes(make([]byte, scalarSize)), second.FillBytes(make([]byte, scalarSize))), nil
}

func isSignedByDevice(publicKey, statement, signature []byte) bool {
	key, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), publicKey)
	if err != nil || len(signature) != 2*scalarSize {
		return false
	}
	r, s := new(big.Int).SetBytes(signature[:scalarSize]), new(big.Int).SetBytes(signature[scalarSize:])
	return ecdsa.Verify(key, digest(statement), r, s)
}
