package deltawire

import (
	"strings"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// open reads the header of a reply that must have the given profile.
func open(data []byte, c *config.Config, profile string) (*source.Text, *fault.Error) {
	in := new(source.Text)
	if err := in.Open(data, c); err != nil {
		return nil, err
	}
	switch {
	case (in.Header.Profile == header.Graph) != (profile == header.Graph):
		return nil, in.Locate(fault.New(fault.WrongPayload, "the consumer's type needs the %s profile, not the %s one", profile, in.Header.Profile), 0)
	case in.Header.Flag("delta") && in.Header.Flag("unchanged"):
		return nil, in.Locate(fault.New(fault.MalformedDelta, "a payload cannot be both a delta and unchanged"), 0)
	}
	return in, nil
}

// advance replaces base, which was held when the reply came, with next. Decoding runs the caller's
// unmarshalers, which may call the consumer, so no lock is held and another reply may have come first.
func advance[V Set | Graph | tree](held *atomic.Pointer[V], in *source.Text, base, next *V) *fault.Error {
	if in.Header.Flag("unchanged") {
		return nil
	}
	if !in.Header.Flag("delta") {
		held.Store(next)
		return nil
	}
	replaced := held.CompareAndSwap(base, next)
	if !replaced {
		return fault.New(fault.BaseMismatch, "another reply was applied while this delta was being read; ask again with the current root")
	}
	return nil
}

// checkUnchanged checks a payload that says that the held root, with its n items, is current.
func checkUnchanged(in *source.Text, held, countKey string, n int) *fault.Error {
	lines := graphwire.NewScanner(in)
	hasBody := lines.Next()
	if hasBody || lines.Err() != nil {
		lines.Fail(fault.MalformedDelta, "an unchanged payload is only a header")
		return lines.Err()
	}
	if err := checkBase(held, in.Header.Value("pack_root")); err != nil {
		return err
	}
	declared, err := graphwire.HeaderCount(in, countKey, n)
	if err == nil && declared != n {
		err = in.Locate(fault.New(fault.CountMismatch, "%s=%d is declared but %d are held", countKey, declared, n), 0)
	}
	return err
}

// verify compares the root of a full payload with its content, and reports whether it has one that
// can be compared. A root of another algorithm is as good as none (spec 10.2).
func verify(in *source.Text, computed string) (verified bool, _ *fault.Error) {
	declared := in.Header.Value("pack_root")
	if !strings.HasPrefix(declared, algorithm) {
		return false, checkEnd(in)
	}
	return true, checkRoot(computed, declared)
}

// checkEnd stands in for a root: without one, only the last line feed shows that a row is whole.
func checkEnd(in *source.Text) *fault.Error {
	if in.Unterminated {
		return in.Locate(fault.AsTruncated(fault.New(fault.MalformedLine, "the payload has neither a pack root nor a line feed at its end")), in.End-1)
	}
	return nil
}

// explain marks an error that is best explained by truncated input.
func explain(in *source.Text, err *fault.Error) *fault.Error {
	incomplete := err.Code == fault.RootMismatch || err.Code == fault.MalformedDelta || err.Code == fault.WrongPayload
	if in.Unterminated && (incomplete || in.Body == in.End && err.Code != fault.BaseMismatch) {
		fault.AsTruncated(err)
	}
	return err
}
