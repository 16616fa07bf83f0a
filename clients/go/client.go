// Package kozyr is the client library of the Kozyr match server.
//
// Its calls outlast cut connections, stopped nodes and expired tokens, and a command that is
// retried takes effect once. A call fails with an [*Error], or with its context's error.
package kozyr

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"time"

	"google.golang.org/grpc"

	"kozyr/client/kozyrv1"
)

// Options configure a [Client]. The zero value suits a guest who has yet to sign in.
type Options struct {
	// Token is the JWT to begin with.
	Token string
	// TokenSource gives a JWT when there is none, and whenever the last has expired.
	TokenSource func(context.Context) (string, error)
	// RefreshToken signs in a guest who has been here before, in place of TokenSource.
	RefreshToken string
	// OnCredentials gets a guest's credentials whenever they are new, to store them. Calls wait
	// for it, so it must not use the client.
	OnCredentials func(*kozyrv1.Credentials)
	// Keys are the signing keys to trust. The default is those that the server lists.
	Keys []ed25519.PublicKey
	// DeviceFolder keeps the keys and seeds of signed play across restarts, for 90 days. Each player
	// or platform needs its own. By default they are in memory, for the latest 10,000 seats.
	DeviceFolder string
	// TLS turns TLS on for every address. Without it, only "https://" addresses use TLS.
	TLS *tls.Config
	// RetryFor is how long a failed call is retried: a minute by default, and never if negative.
	RetryFor time.Duration
	// AttemptTimeout is how long one attempt at a call may take: 10 seconds by default.
	AttemptTimeout time.Duration
	// Session puts the moves and watches of all tables on one Session, which costs the server less.
	Session bool
	// DialOptions are passed to gRPC after the library's own.
	DialOptions []grpc.DialOption
}

// A Client is one caller's way to a server. It is safe for concurrent use.
//
// Its services have every call of the API. Unary calls are given a request id and are retried.
// Streams opened through them do not resume, unlike [Table.Watch], [Table.Record],
// [Client.ExportPlayer], [Client.QuickMatch], [Client.WatchTournament] and [Client.Events].
type Client struct {
	Matches     kozyrv1.MatchServiceClient
	Audit       kozyrv1.AuditServiceClient
	Players     kozyrv1.PlayerServiceClient
	Lobby       kozyrv1.LobbyServiceClient
	Feed        kozyrv1.FeedServiceClient
	Tournaments kozyrv1.TournamentServiceClient
	Friends     kozyrv1.FriendServiceClient

	connection *connection
	anonymous  kozyrv1.PlayerServiceClient
	keys       []ed25519.PublicKey
	store      deviceStore
}

// New makes a client, which connects at its first call. The server is the gRPC address, as
// "host:port" or "https://host:port". Separate several with commas.
func New(server string, options Options) (*Client, error) {
	store, err := openDeviceStore(options.DeviceFolder)
	if err != nil {
		return nil, err
	}
	nodes, err := dial(server, options)
	if err != nil {
		return nil, err
	}
	anonymous := kozyrv1.NewPlayerServiceClient(newConnection(nodes, newTokens(Options{}, nil), options))
	connection := newConnection(nodes, newTokens(options, anonymous), options)
	return &Client{
		Matches:     kozyrv1.NewMatchServiceClient(connection),
		Audit:       kozyrv1.NewAuditServiceClient(connection),
		Players:     kozyrv1.NewPlayerServiceClient(connection),
		Lobby:       kozyrv1.NewLobbyServiceClient(connection),
		Feed:        kozyrv1.NewFeedServiceClient(connection),
		Tournaments: signingTournaments{kozyrv1.NewTournamentServiceClient(connection)},
		Friends:     kozyrv1.NewFriendServiceClient(connection),
		connection:  connection,
		anonymous:   anonymous,
		keys:        options.Keys,
		store:       store,
	}, nil
}

// Close ends the client's calls and closes its connections.
func (c *Client) Close() error {
	return c.connection.nodes.close()
}

// SignInAsGuest makes a new player, as whom the client calls from now on.
func (c *Client) SignInAsGuest(ctx context.Context, displayName string) (*kozyrv1.Credentials, error) {
	answer, err := c.anonymous.SignInAsGuest(ctx, &kozyrv1.SignInAsGuestRequest{DisplayName: displayName})
	if err != nil {
		return nil, err
	}
	return answer.Credentials, c.connection.tokens.signIn(ctx, answer.Credentials)
}

// RecoverGuest signs in the guest who has this recovery code, as whom the client calls from now on.
func (c *Client) RecoverGuest(ctx context.Context, code string) (*kozyrv1.Credentials, error) {
	answer, err := c.anonymous.RecoverGuest(ctx, &kozyrv1.RecoverGuestRequest{RecoveryCode: code})
	if err != nil {
		return nil, err
	}
	return answer.Credentials, c.connection.tokens.signIn(ctx, answer.Credentials)
}

// ExportPlayer gives all that is held about a player, as JSON Lines. A platform names the player,
// and a player leaves the id empty.
func (c *Client) ExportPlayer(ctx context.Context, playerID string) ([]byte, error) {
	request := &kozyrv1.ExportPlayerRequest{PlayerId: playerID}
	return export(ctx, c.connection, request, (*kozyrv1.ExportPlayerResponse).GetChunk,
		func(ctx context.Context, node *node) (receiver[kozyrv1.ExportPlayerResponse], error) {
			return kozyrv1.NewPlayerServiceClient(node).ExportPlayer(ctx, request)
		})
}

// Create makes a match. It seats nobody, not even the caller: [Client.Join] does.
func (c *Client) Create(ctx context.Context, settings *kozyrv1.Settings) (*kozyrv1.Match, error) {
	answer, err := c.Matches.CreateMatch(ctx, &kozyrv1.CreateMatchRequest{Settings: settings})
	return answer.GetMatch(), err
}

// Table gives a match that the caller has joined before, or wants to watch. It makes no call.
func (c *Client) Table(matchID string) *Table {
	return &Table{MatchID: matchID, client: c}
}
