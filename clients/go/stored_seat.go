package kozyr

import (
	"bytes"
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

// A holding is the way in which the server gave this device's key a seat.
type holding string

const (
	seatedBeforeStart  holding = "seated"
	tookOverAfterStart holding = "took-over"
)

func (s storedSeat) hold(how holding, at seating) error {
	_, err := s.store.keepFirst(s.name, string(how), []byte(at.own().GetPlayerId()))
	return err
}

// holder gives the player whose seat the key got in this way, or "".
func (s storedSeat) holder(how holding) (string, error) {
	playerID, err := s.store.get(s.name, string(how))
	return string(playerID), err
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
