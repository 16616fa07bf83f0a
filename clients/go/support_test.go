package kozyr_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"

	kozyr "kozyr/client"
	"kozyr/client/kozyrv1"
)

// shared is the server of the tests that do not need one of their own.
var shared *server

func TestMain(m *testing.M) {
	shared = startServer()
	defer shared.stop()
	m.Run()
}

// command is the kozyr command line, without the user's own settings.
func command(arguments ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join("..", "..", ".venv", "bin", "kozyr"), arguments...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "KOZYR_") })
	return cmd
}

type server struct {
	address  string
	dataDir  string
	shell    *exec.Cmd
	lifeline io.Closer
}

// untilInputCloses ends the server even if a test panics.
const untilInputCloses = `"$@" & exec >&-; read _; kill -9 $!; wait; rm -r "$0"`

func startServer(flags ...string) *server {
	s := &server{dataDir: must(os.MkdirTemp("", "kozyr-"))}
	serve := command(append([]string{
		"serve", "--data-dir", s.dataDir, "--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0",
		"--bot-pause-ms", "0", "--bot-workers", "0",
	}, flags...)...)
	var complaints strings.Builder
	s.shell = exec.Command("sh", append([]string{"-c", untilInputCloses, s.dataDir}, serve.Args...)...)
	s.shell.Env, s.shell.Stderr, s.lifeline = serve.Env, &complaints, must(s.shell.StdinPipe())
	welcome := bufio.NewScanner(must(s.shell.StdoutPipe()))
	if err := s.shell.Start(); err != nil {
		log.Fatal(err)
	}
	for welcome.Scan() {
		if found := regexp.MustCompile(`gRPC +(\S+)`).FindStringSubmatch(welcome.Text()); found != nil {
			s.address = found[1]
			return s
		}
	}
	s.stop()
	log.Fatalf("The server did not start: %s", &complaints)
	return nil
}

func (s *server) stop() {
	s.lifeline.Close()
	s.shell.Wait()
}

func (s *server) token(role, subject string, flags ...string) string {
	arguments := []string{"token", "--data-dir", s.dataDir, "--role", role, "--subject", subject}
	return string(must(command(append(arguments, flags...)...).Output()))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func testContext(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func connect(t *testing.T, address string, options kozyr.Options) *kozyr.Client {
	client := must(kozyr.New(address, options))
	t.Cleanup(func() { client.Close() })
	return client
}

func guest(t *testing.T, dialOptions ...grpc.DialOption) *kozyr.Client {
	client := connect(t, shared.address, kozyr.Options{DialOptions: dialOptions})
	must(client.SignInAsGuest(testContext(t), "Ann"))
	return client
}

func durak(seats ...*kozyrv1.SeatPlan) *kozyrv1.Settings {
	rules := &kozyrv1.Rules{Game: &kozyrv1.Rules_Durak{Durak: &kozyrv1.DurakRules{}}}
	return &kozyrv1.Settings{Rules: rules, Seats: seats}
}

func againstBot() *kozyrv1.Settings {
	return durak(&kozyrv1.SeatPlan{}, &kozyrv1.SeatPlan{Bot: kozyrv1.BotLevel_BOT_LEVEL_EASY})
}

func sit(ctx context.Context, client *kozyr.Client, settings *kozyrv1.Settings) *kozyr.Table {
	return must(client.Join(ctx, must(client.Create(ctx, settings)).MatchId))
}

var resignation = &kozyrv1.Move{Kind: &kozyrv1.Move_Resign_{Resign: &kozyrv1.Move_Resign{}}}

// start has each table reveal its seed, and gives what the last one then sees.
func start(ctx context.Context, tables ...*kozyr.Table) (latest *kozyrv1.Update) {
	for _, table := range tables {
		latest = must(table.Look(ctx))
	}
	return latest
}

// playOut plays at random, checks that each version comes once, and gives the last update.
func playOut(t *testing.T, table *kozyr.Table, each func(*kozyrv1.Update)) *kozyrv1.Update {
	t.Helper()
	ctx, random := testContext(t), rand.New(rand.NewPCG(1, 2))
	var last *kozyrv1.Update
	for update, err := range table.Watch(ctx, kozyr.After(0)) {
		if err != nil || update.Version != last.GetVersion()+1 {
			t.Fatalf("after version %d came %d, %v", last.GetVersion(), update.GetVersion(), err)
		}
		last = update
		if each != nil {
			each(update)
		}
		if kozyr.IsMyTurn(update) {
			moves := kozyr.LegalMoves(update.Legal)
			must(table.Play(ctx, moves[random.IntN(len(moves))], update.Version))
		}
	}
	if last.GetStatus() != kozyrv1.Status_STATUS_FINISHED {
		t.Fatalf("the watch ended at %v", last.GetStatus())
	}
	return last
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

// meddle stands between the library and the server in one unary call. Send makes the real call.
func meddle(method string, do func(ctx context.Context, request, reply any, send func() error) error) grpc.DialOption {
	return grpc.WithChainUnaryInterceptor(func(
		ctx context.Context, name string, request, reply any,
		node *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
	) error {
		send := func() error { return invoke(ctx, name, request, reply, node, options...) }
		if !strings.HasSuffix(name, "/"+method) {
			return send()
		}
		return do(ctx, request, reply, send)
	})
}

// meddleWithStreams sees each message of each stream, and may put an error in its place.
func meddleWithStreams(do func(message any) error) grpc.DialOption {
	return grpc.WithChainStreamInterceptor(func(
		ctx context.Context, desc *grpc.StreamDesc, node *grpc.ClientConn,
		method string, open grpc.Streamer, options ...grpc.CallOption,
	) (grpc.ClientStream, error) {
		stream, err := open(ctx, desc, node, method, options...)
		if !strings.HasPrefix(method, "/kozyr.") { // the heartbeats
			return stream, err
		}
		return meddledStream{stream, do}, err
	})
}

type meddledStream struct {
	grpc.ClientStream
	do func(message any) error
}

func (s meddledStream) RecvMsg(message any) error {
	if err := s.ClientStream.RecvMsg(message); err != nil {
		return err
	}
	return s.do(message)
}

// A wire makes a client's connections, and can cut them.
type wire struct {
	mu    sync.Mutex
	conns []net.Conn
}

func (w *wire) dialer() grpc.DialOption {
	return grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err == nil {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.conns = append(w.conns, conn)
		}
		return conn, err
	})
}

// cut gives the number of connections that have been made.
func (w *wire) cut() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, conn := range w.conns {
		conn.Close()
	}
	return len(w.conns)
}

// silentNode takes connections and never answers.
func silentNode(t *testing.T) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	return listener.Addr().String()
}

// brokenNode drops each connection at once.
func brokenNode(t *testing.T) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	return listener.Addr().String()
}
