package kozyr

import (
	"sync"

	"kozyr/client/kozyrv1"
)

// rememberedHashes is as far back as the version may lie that a signed command answers.
const rememberedHashes = 65

// A seating is a match and the caller's seat in it. Either may be nil.
type seating struct {
	match *kozyrv1.Match
	seat  *uint32
}

func seatingIn(match *kozyrv1.Match, update *kozyrv1.Update) seating {
	if update == nil {
		return seating{match: match}
	}
	return seating{match, update.Seat}
}

// own gives the seat that the caller has taken, or nil.
func (s seating) own() *kozyrv1.Seat {
	if seats := s.match.GetSeats(); s.seat != nil && *s.seat < uint32(len(seats)) && seats[*s.seat].Taken {
		return seats[*s.seat]
	}
	return nil
}

func (s seating) isSigned() bool {
	return s.match.GetSettings().GetSignedPlay()
}

func (s seating) isWaiting() bool {
	return s.match.GetStatus() == kozyrv1.Status_STATUS_WAITING
}

func (s seating) isPlaying() bool {
	return s.match.GetStatus() == kozyrv1.Status_STATUS_PLAYING
}

func (s seating) mayAwaitSeeds() bool {
	return s.match == nil || s.isSigned() && s.isWaiting()
}

func (s seating) awaitsOwnSeed() bool {
	return s.isWaiting() && s.match.SeatsLocked && s.own() != nil && !s.own().Seeded
}

// seen is as much of what a table was shown as a signature needs.
type seen struct {
	mu     sync.Mutex
	last   seating
	recent [rememberedHashes]struct {
		version uint32
		hash    []byte
	}
}

func (s *seen) note(update *kozyrv1.Update) {
	if update.Match != nil {
		s.noteSeating(seatingIn(update.Match, update))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	slot := &s.recent[update.Version%rememberedHashes]
	slot.version, slot.hash = update.Version, update.Hash
}

func (s *seen) noteSeating(at seating) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.last = at
}

func (s *seen) seating() seating {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.last
}

// hash gives nil for a version that is not remembered.
func (s *seen) hash(version uint32) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slot := s.recent[version%rememberedHashes]; slot.version == version {
		return slot.hash
	}
	return nil
}
