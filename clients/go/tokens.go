package kozyr

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"kozyr/client/kozyrv1"
)

// tokens keeps the access token. However many calls find it expired, it is renewed once.
type tokens struct {
	busy          chan struct{} // a mutex for which a call stops waiting when its context ends
	access        string
	refresh       string
	source        func(context.Context) (string, error)
	players       kozyrv1.PlayerServiceClient
	onCredentials func(*kozyrv1.Credentials)
}

func newTokens(options Options, players kozyrv1.PlayerServiceClient) *tokens {
	return &tokens{
		busy:          make(chan struct{}, 1),
		access:        options.Token,
		refresh:       options.RefreshToken,
		source:        options.TokenSource,
		players:       players,
		onCredentials: options.OnCredentials,
	}
}

func (t *tokens) locked(ctx context.Context, do func() error) error {
	select {
	case t.busy <- struct{}{}:
		defer func() { <-t.busy }()
		return do()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// current gives the token to send, which is empty if the client has none and can get none.
func (t *tokens) current(ctx context.Context) (token string, err error) {
	err = t.locked(ctx, func() error {
		if t.access == "" {
			if err := t.renew(ctx); err != nil {
				return fmt.Errorf("kozyr: getting a token: %w", err)
			}
		}
		t.access = strings.TrimSpace(t.access)
		token = t.access
		return nil
	})
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", errors.New("kozyr: the token is not a JWT")
	}
	return token, err
}

func (t *tokens) renew(ctx context.Context) error {
	switch {
	case t.refresh != "":
		answer, err := t.players.RefreshToken(ctx, &kozyrv1.RefreshTokenRequest{RefreshToken: t.refresh})
		if err != nil {
			return err
		}
		t.adopt(answer.Credentials)
	case t.source != nil:
		token, err := t.source(ctx)
		if err != nil {
			return err
		}
		t.access = token
	}
	return nil
}

// expire forgets a token that the server found expired, and says whether another can be had.
func (t *tokens) expire(ctx context.Context, token string) (renewable bool) {
	err := t.locked(ctx, func() error {
		renewable = t.refresh != "" || t.source != nil
		if renewable && t.access == token {
			t.access = ""
		}
		return nil
	})
	return err == nil && renewable
}

func (t *tokens) signIn(ctx context.Context, credentials *kozyrv1.Credentials) error {
	return t.locked(ctx, func() error {
		t.adopt(credentials)
		return nil
	})
}

func (t *tokens) adopt(credentials *kozyrv1.Credentials) {
	t.access, t.refresh = credentials.GetAccessToken(), credentials.GetRefreshToken()
	if t.onCredentials != nil {
		t.onCredentials(credentials)
	}
}
