package kozyr

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	"google.golang.org/grpc"
	grpcbackoff "google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

var usualPorts = map[string]string{"": "50051", "http": "80", "https": "443"}

// nodes are a server's addresses, of which one is used until it fails.
type nodes struct {
	all    []*node
	turn   atomic.Uint64
	closed atomic.Bool
}

func dial(server string, options Options) (*nodes, error) {
	n := &nodes{}
	for address := range strings.SplitSeq(server, ",") {
		node, err := dialNode(strings.TrimSpace(address), options)
		if err != nil {
			return nil, errors.Join(err, n.close())
		}
		n.all = append(n.all, node)
	}
	return n, nil
}

func dialNode(address string, options Options) (*node, error) {
	host, secure, ok := parseAddress(address)
	if !ok {
		return nil, fmt.Errorf("kozyr: %q is neither host:port nor https://host:port", address)
	}
	transport := insecure.NewCredentials()
	if secure || options.TLS != nil {
		transport = credentials.NewTLS(options.TLS)
	}
	own := []grpc.DialOption{
		grpc.WithTransportCredentials(transport),
		grpc.WithDisableServiceConfig(),
		// By default gRPC waits up to two minutes to reconnect, which is longer than a call is retried.
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           grpcbackoff.Config{BaseDelay: firstPause, Multiplier: 1.6, Jitter: 0.2, MaxDelay: longestPause},
			MinConnectTimeout: cmp.Or(options.AttemptTimeout, defaultAttemptTimeout),
		}),
	}
	return newNode(host, append(own, options.DialOptions...))
}

func parseAddress(address string) (host string, secure, ok bool) {
	if !strings.Contains(address, "://") {
		address = "//" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || parsed.User != nil || len(parsed.RequestURI()) > 1 {
		return "", false, false
	}
	usual, known := usualPorts[parsed.Scheme]
	port := cmp.Or(parsed.Port(), usual)
	number, err := strconv.ParseUint(port, 10, 16)
	return net.JoinHostPort(parsed.Hostname(), port), parsed.Scheme == "https", known && err == nil && number > 0
}

func (n *nodes) current() (_ *node, turn uint64) {
	turn = n.turn.Load()
	return n.all[turn%uint64(len(n.all))], turn
}

// leave moves on to the next node. Calls that fail together move on by one, not by one each.
func (n *nodes) leave(turn uint64) {
	n.turn.CompareAndSwap(turn, turn+1)
}

func (n *nodes) close() error {
	if n.closed.Swap(true) {
		return nil
	}
	var errs []error
	for _, node := range n.all {
		errs = append(errs, node.close())
	}
	return errors.Join(errs...)
}
