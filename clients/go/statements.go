package kozyr

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
)

// statement gives bytes that the proof format hashes or signs about a match.
func statement(purpose, matchID string, parts ...[]byte) []byte {
	id, _ := hex.DecodeString(matchID) // The server has no match with any other id.
	return slices.Concat([]byte(purpose+"\x00"), id, slices.Concat(parts...))
}

func commandStatement(matchID string, seenVersion uint32, seenHash []byte, seat uint32, kind string, content []byte) []byte {
	return statement("kozyr/v2/command", matchID, u32(seenVersion), seenHash, u32(seat), []byte(kind+"\x00"), content)
}

func seedHash(matchID string, seed []byte) []byte {
	return digest(statement("kozyr/v2/seed", matchID, seed))
}

func u32(number uint32) []byte {
	return binary.BigEndian.AppendUint32(nil, number)
}

func digest(parts ...[]byte) []byte {
	hash := sha256.Sum256(slices.Concat(parts...))
	return hash[:]
}
