package kozyr

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	firstPause   = 100 * time.Millisecond
	longestPause = 3 * time.Second
)

// backoff makes the pauses between the attempts of one call.
type backoff struct {
	retryFor time.Duration
	ceiling  time.Duration
	giveUpAt time.Time
	renewed  bool
}

// reset gives a stream that has made progress the whole time again.
func (b *backoff) reset() {
	*b = backoff{retryFor: b.retryFor}
}

// pause waits until the next attempt is due, or returns the failure if the time for retries is up.
func (b *backoff) pause(ctx context.Context, failure *Error) error {
	if failure.tokenExpired() && !b.renewed {
		b.renewed = true
		return nil
	}
	if b.ceiling == 0 {
		b.giveUpAt = time.Now().Add(b.retryFor)
	}
	b.ceiling = min(max(2*b.ceiling, firstPause), longestPause)
	pause := failure.RetryDelay + rand.N(b.ceiling)
	if pause > time.Until(b.giveUpAt) {
		return failure
	}
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return fmt.Errorf("%w, after: %w", ctx.Err(), failure)
	}
}
