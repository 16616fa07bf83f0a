package kozyr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/protoadapt"

	"kozyr/client/kozyrv1"
)

var (
	// ErrCommitment means that the server's commitment to the deal does not hold, so the client has
	// not joined, or has not signed its seed for it.
	ErrCommitment = errors.New("kozyr: the commitment does not hold")
	// ErrOwnSeat means that the match has failed [Table.CheckOwnSeat].
	ErrOwnSeat = errors.New("kozyr: the log does not show that the seat was this device's alone")
	// ErrLostRace matches the refusals that a legal move can get because another seat moved first.
	ErrLostRace = errors.New("kozyr: another seat moved first")
	// ErrClosed means that the client has been closed.
	ErrClosed = errors.New("kozyr: the client is closed")
)

var races = []kozyrv1.Reason{
	kozyrv1.Reason_REASON_STALE_MOVE,
	kozyrv1.Reason_REASON_MATCH_OVER,
	kozyrv1.Reason_REASON_NOT_YOUR_TURN,
	kozyrv1.Reason_REASON_MOVE_NOT_ALLOWED,
	kozyrv1.Reason_REASON_CARD_NOT_HELD,
	kozyrv1.Reason_REASON_NO_SUCH_TARGET,
	kozyrv1.Reason_REASON_TOO_MANY_CARDS,
}

// An Error is a call that was refused, or got no answer.
type Error struct {
	// Code is the gRPC status.
	Code codes.Code
	// Reason is why the server refused. It is unspecified if ReasonName is empty or too new.
	Reason kozyrv1.Reason
	// ReasonName is the reason as it was sent, such as "NOT_YOUR_TURN", or empty without an answer.
	ReasonName string
	// Message is a sentence for a person.
	Message string
	// Metadata has the sentence's values, so that an app can translate it.
	Metadata map[string]string
	// RetryDelay is how long the server asks the caller to wait before trying again.
	RetryDelay time.Duration

	status    *status.Status
	retryInfo bool
}

// Refused matches the errors that have one reason:
//
//	errors.Is(err, kozyr.Refused(kozyrv1.Reason_REASON_MATCH_FULL))
type Refused kozyrv1.Reason

func (r Refused) Error() string {
	return "kozyr: " + strings.TrimPrefix(kozyrv1.Reason(r).String(), "REASON_")
}

func (e *Error) Error() string {
	if e.ReasonName == "" {
		return fmt.Sprintf("kozyr: %s (%s)", e.Message, e.Code)
	}
	return fmt.Sprintf("kozyr: %s (%s)", e.Message, e.ReasonName)
}

// Is matches [Refused] and [ErrLostRace].
func (e *Error) Is(target error) bool {
	if target == ErrLostRace {
		return slices.Contains(races, e.Reason)
	}
	return e.ReasonName != "" && target == Refused(e.Reason)
}

// GRPCStatus lets gRPC's status package read the error.
func (e *Error) GRPCStatus() *status.Status {
	return e.status
}

func errorOf(s *status.Status, address string) *Error {
	e := &Error{Code: s.Code(), Message: s.Message(), status: s}
	for _, detail := range s.Details() {
		switch detail := detail.(type) {
		case *errdetails.ErrorInfo:
			if detail.Domain == "kozyr" {
				e.ReasonName, e.Metadata = detail.Reason, detail.Metadata
				e.Reason = kozyrv1.Reason(kozyrv1.Reason_value["REASON_"+detail.Reason])
			}
		case *errdetails.RetryInfo:
			e.RetryDelay, e.retryInfo = detail.RetryDelay.AsDuration(), true
		}
	}
	if e.ReasonName == "" {
		e.Message = fmt.Sprintf("The call to %s failed: %s", address, e.Message)
	}
	return e
}

// statusOf gives the status that a session's refusal would have had as a call of its own.
func statusOf(refusal *kozyrv1.Refusal) *status.Status {
	details := []protoadapt.MessageV1{&errdetails.ErrorInfo{Domain: "kozyr", Reason: refusal.Reason, Metadata: refusal.Metadata}}
	if refusal.RetryDelay != nil {
		details = append(details, &errdetails.RetryInfo{RetryDelay: refusal.RetryDelay})
	}
	detailed, err := status.New(codes.Code(refusal.Code), refusal.Message).WithDetails(details...)
	if err != nil {
		return status.New(codes.Unknown, refusal.Message)
	}
	return detailed
}

func (e *Error) tokenExpired() bool {
	return e.Reason == kozyrv1.Reason_REASON_TOKEN_EXPIRED
}

func (e *Error) transient() bool {
	switch e.Code {
	case codes.Unavailable, codes.DeadlineExceeded:
		// gRPC keeps only the text of a handshake's error.
		return !strings.Contains(e.Message, "tls: failed to verify certificate")
	case codes.Canceled, codes.Internal, codes.Unknown:
		// The code of a cut connection depends on the byte at which it broke.
		return e.ReasonName == "" || e.retryInfo
	}
	return e.retryInfo
}
