package kozyr_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	kozyr "kozyr/client"
	"kozyr/client/kozyrv1"
)

var errCut = status.Error(codes.Unavailable, "cut")

func TestACommandWhoseAnswerIsLostTakesEffectOnce(t *testing.T) {
	var ids, headers []string
	losses := []error{errCut, status.Error(codes.DeadlineExceeded, "late"), status.Error(codes.Internal, "reset"), nil, nil}
	client := guest(t, meddle("AddBot", func(ctx context.Context, request, _ any, send func() error) error {
		sent, _ := metadata.FromOutgoingContext(ctx)
		ids, headers = append(ids, request.(*kozyrv1.AddBotRequest).RequestId), sent["kozyr-match-id"]
		wantError(t, send(), nil)
		return losses[len(ids)-1]
	}))
	ctx, settings := testContext(t), durak()
	settings.MaxSeats = 6
	request := &kozyrv1.AddBotRequest{MatchId: must(client.Create(ctx, settings)).MatchId}

	first, second := must(client.Matches.AddBot(ctx, request)), must(client.Matches.AddBot(ctx, request))

	if first.Match.Version != 2 || second.Match.Version != 3 {
		t.Errorf("two commands made versions %d and %d", first.Match.Version, second.Match.Version)
	}
	if len(slices.Compact(slices.Clone(ids))) != 2 || !regexp.MustCompile(`^[\w-]{16}$`).MatchString(ids[0]) {
		t.Errorf("the request ids were %v", ids)
	}
	if !slices.Equal(headers, []string{request.MatchId}) {
		t.Errorf("the header was %v", headers)
	}
}

func TestTheServersDelayIsHonoured(t *testing.T) {
	const delay = 400 * time.Millisecond
	limited := must(status.New(codes.ResourceExhausted, "slow down").WithDetails(&errdetails.RetryInfo{RetryDelay: durationpb.New(delay)}))
	var times []time.Time
	client := guest(t, meddle("CreateMatch", func(_ context.Context, _, _ any, send func() error) error {
		if times = append(times, time.Now()); len(times) == 1 {
			return limited.Err()
		}
		return send()
	}))
	must(client.Create(testContext(t), durak()))
	if waited := times[1].Sub(times[0]); waited < delay {
		t.Errorf("it waited %v", waited)
	}
}

func TestAMatchIsPlayedThroughCutConnections(t *testing.T) {
	var wire wire
	table := sit(testContext(t), guest(t, wire.dialer()), againstBot())
	playOut(t, table, func(update *kozyrv1.Update) {
		if update.Version%5 == 0 && update.Version <= 25 {
			wire.cut()
		}
	})
	if made := wire.cut(); made < 3 {
		t.Errorf("only %d connections were made", made)
	}
}

func TestAWatchThatEndsEarlyIsResumed(t *testing.T) {
	ended := false
	client := guest(t, meddleWithStreams(func(message any) error {
		if message.(*kozyrv1.WatchResponse).GetUpdate().GetVersion() == 5 && !ended {
			ended = true
			return io.EOF
		}
		return nil
	}))
	playOut(t, sit(testContext(t), client, againstBot()), nil)
}

func TestAGapIsAnError(t *testing.T) {
	ctx := testContext(t)
	client := guest(t, meddleWithStreams(func(message any) error {
		message.(*kozyrv1.WatchResponse).GetUpdate().Version++
		return nil
	}))
	for update, err := range sit(ctx, client, durak()).Watch(ctx, kozyr.After(0)) {
		if err == nil || !strings.Contains(err.Error(), "version 2 after version 0") {
			t.Fatalf("got %v, %v", update, err)
		}
	}
}

func TestAnExportThatIsCutStartsAfresh(t *testing.T) {
	ctx, host := testContext(t), guest(t)
	table := sit(ctx, host, durak())
	must(host.Matches.AbortMatch(ctx, &kozyrv1.AbortMatchRequest{MatchId: table.MatchID}))
	opened := 0
	record := must(guest(t, cutAtFirstEnd(&opened)).Table(table.MatchID).Record(ctx))
	if opened != 2 || !bytes.Equal(record, must(table.Record(ctx))) {
		t.Errorf("%d streams gave:\n%s", opened, record)
	}
}

// cutAtFirstEnd counts the streams, and cuts the first one after its last message.
func cutAtFirstEnd(opened *int) grpc.DialOption {
	return grpc.WithStreamInterceptor(func(
		ctx context.Context, desc *grpc.StreamDesc, node *grpc.ClientConn,
		method string, open grpc.Streamer, options ...grpc.CallOption,
	) (grpc.ClientStream, error) {
		stream, err := open(ctx, desc, node, method, options...)
		if *opened++; *opened == 1 {
			stream = cutAtEnd{stream}
		}
		return stream, err
	})
}

type cutAtEnd struct{ grpc.ClientStream }

func (s cutAtEnd) RecvMsg(message any) error {
	if s.ClientStream.RecvMsg(message) != nil {
		return errCut
	}
	return nil
}

func TestCallsAndStreamsFailOverToAWorkingNode(t *testing.T) {
	ctx := testContext(t)
	addresses := strings.Join([]string{brokenNode(t), silentNode(t), shared.address}, ", ")
	caller := connect(t, addresses, kozyr.Options{AttemptTimeout: time.Second})
	credentials := must(caller.SignInAsGuest(ctx, ""))
	match := must(caller.Create(ctx, durak()))

	watcher := connect(t, addresses, kozyr.Options{AttemptTimeout: time.Second, Token: credentials.AccessToken})
	for _, err := range watcher.Table(match.MatchId).Watch(ctx) {
		wantError(t, err, nil)
		break
	}
}

func TestRetriesEndWithTheirTimeOrTheContext(t *testing.T) {
	address := brokenNode(t)
	_, err := connect(t, address, kozyr.Options{RetryFor: 200 * time.Millisecond}).Create(testContext(t), durak())
	failure, ok := errors.AsType[*kozyr.Error](err)
	if !ok || failure.Code != codes.Unavailable || failure.ReasonName != "" || !strings.Contains(failure.Message, address) {
		t.Errorf("got %v", err)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, err = connect(t, address, kozyr.Options{RetryFor: time.Hour}).Create(ctx, durak())
	wantError(t, err, context.DeadlineExceeded)
}

func TestTLS(t *testing.T) {
	cert, key := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	must(exec.Command("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test",
		"-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key).Output())
	secure := startServer("--tls-cert", cert, "--tls-key", key)
	defer secure.stop()
	ctx, roots := testContext(t), x509.NewCertPool()
	roots.AppendCertsFromPEM(must(os.ReadFile(cert)))

	must(connect(t, secure.address, kozyr.Options{TLS: &tls.Config{RootCAs: roots}}).SignInAsGuest(ctx, ""))

	_, err := connect(t, "https://"+secure.address, kozyr.Options{RetryFor: time.Hour}).SignInAsGuest(ctx, "")
	if err == nil || ctx.Err() != nil || !strings.Contains(err.Error(), "unknown authority") {
		t.Errorf("an unknown certificate gave %v", err)
	}
}
