package kozyr

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"

	"google.golang.org/protobuf/proto"

	"kozyr/client/kozyrv1"
)

// A storedSeat is what this device keeps about one seat in a match with signed play.
type storedSeat struct {
	store deviceStore
	name  string
}

// stored is for each player apart, since a platform may hold several seats at one table.
func (t *Table) stored() storedSeat {
	return storedSeat{t.client.store, hex.EncodeToString(digest([]byte(t.MatchID + "\x00" + t.PlayerID)))}
}

// secrets gives nil if the device has none.
func (s storedSeat) secrets() (*secrets, error) {
	stored, err := s.store.get(s.name, "secrets")
	if stored == nil || err != nil {
		return nil, err
	}
	return parseSecrets(stored)
}

// secretsHolding gives nil unless the seat has this device's key.
func (s storedSeat) secretsHolding(seat *kozyrv1.Seat) (*secrets, error) {
	own, err := s.secrets()
	if own == nil || err != nil || !bytes.Equal(own.publicKey, seat.GetPublicKey()) {
		return nil, err
	}
	return own, nil
}

func (s storedSeat) makeSecrets() (*secrets, error) {
	stored, err := freshSecrets()
	if err == nil {
		stored, err = s.store.keepFirst(s.name, "secrets", stored)
	}
	if err != nil {
		return nil, err
	}
	return parseSecrets(stored)
}

// heldSince gives the version in which the server first gave this key a seat, or 0, and whose it was.
func (s storedSeat) heldSince() (version uint32, playerID string, _ error) {
	stored, err := s.store.get(s.name, "seated")
	if stored == nil || err != nil {
		return 0, "", err
	} else if len(stored) < 4 {
		return 0, "", errDamagedStore
	}
	return binary.BigEndian.Uint32(stored), string(stored[4:]), nil
}

func (s storedSeat) holdSince(at seating) error {
	_, err := s.store.keepFirst(s.name, "seated", append(u32(at.match.GetVersion()), at.own().GetPlayerId()...))
	return err
}

// lock gives the history for which the seed has been given away, or nil.
func (s storedSeat) lock() (*kozyrv1.Receipt, error) {
	return parseLock(s.store.get(s.name, "lock"))
}

// lockTo gives the lock that stands, which may be an earlier one.
func (s storedSeat) lockTo(receipt *kozyrv1.Receipt) (*kozyrv1.Receipt, error) {
	stored, err := proto.Marshal(receipt)
	if err != nil {
		return nil, err
	}
	return parseLock(s.store.keepFirst(s.name, "lock", stored))
}

func parseLock(stored []byte, err error) (*kozyrv1.Receipt, error) {
	if stored == nil || err != nil {
		return nil, err
	}
	lock := &kozyrv1.Receipt{}
	if proto.Unmarshal(stored, lock) != nil {
		return nil, errDamagedStore
	}
	return lock, nil
}
