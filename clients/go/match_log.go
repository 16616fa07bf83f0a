package kozyr

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"

	"kozyr/client/kozyrv1"
)

func (t *Table) entries(ctx context.Context) (entries []*kozyrv1.Entry, _ error) {
	request := &kozyrv1.ListEntriesRequest{MatchId: t.MatchID, PageSize: 1000}
	for {
		page, err := t.client.Audit.ListEntries(ctx, request)
		if err != nil {
			return nil, err
		}
		entries = append(entries, page.Entries...)
		if request.PageToken = page.NextPageToken; request.PageToken == "" {
			return entries, nil
		}
	}
}

// A matchLog has the entries' bodies, and the chain's head at each version from 0.
type matchLog struct {
	matchID string
	bodies  []*kozyrv1.EntryBody
	hashes  [][]byte
}

func chain(matchID string, entries []*kozyrv1.Entry) (matchLog, error) {
	log := matchLog{matchID: matchID, hashes: [][]byte{digest(statement("kozyr/v1/chain", matchID))}}
	var serverSeed []byte
	ended := false
	for index, entry := range entries {
		version, body := uint32(index+1), &kozyrv1.EntryBody{}
		if proto.Unmarshal(entry.Body, body) != nil {
			return log, faultAt(version, "the entry cannot be read")
		}
		if version == 1 && len(body.Events) > 0 {
			serverSeed = body.Events[0].GetCreated().GetServerSeed()
		}
		ended = ended || slices.ContainsFunc(body.Events, func(event *kozyrv1.Event) bool { return event.GetEnded() != nil })
		salt := hmac.New(sha256.New, serverSeed)
		salt.Write(append([]byte("kozyr/v1/salt\x00"), u32(version)...))
		log.bodies, log.hashes = append(log.bodies, body), append(log.hashes, digest(log.hashes[index], salt.Sum(nil), entry.Body))
	}
	if !ended {
		return log, fmt.Errorf("%w: it stops before the match's end", ErrOwnSeat)
	}
	return log, nil
}

type holder struct {
	playerID string
	key      []byte
}

// holders has the seats that are taken, by their numbers.
type holders map[uint32]holder

func (h holders) apply(event *kozyrv1.Event) {
	switch kind := event.Kind.(type) {
	case *kozyrv1.Event_Joined_:
		h[kind.Joined.Seat] = holder{kind.Joined.PlayerId, kind.Joined.GetDevice().GetPublicKey()}
	case *kozyrv1.Event_Left_:
		delete(h, kind.Left.Seat)
	case *kozyrv1.Event_DeviceChanged_:
		seat := kind.DeviceChanged.Seat
		h[seat] = holder{h[seat].playerID, kind.DeviceChanged.GetDevice().GetPublicKey()}
	case *kozyrv1.Event_SeatsLocked_:
		for closedUp, seat := range slices.Sorted(maps.Keys(h)) {
			moved := h[seat]
			delete(h, seat)
			h[uint32(closedUp)] = moved
		}
	}
}

func (h holders) of(playerID string) (seat uint32, seated bool) {
	for seat, holder := range h {
		if holder.playerID == playerID {
			return seat, true
		}
	}
	return 0, false
}
