package gcf

import (
	"bytes"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// The values of [Header.Profile] and [Header.Kind].
const (
	ProfileGeneric = header.Generic
	ProfileDense   = header.Dense
	ProfileGraph   = header.Graph

	KindFull      = "full"      // a whole value
	KindDelta     = "delta"     // the changes to an earlier one, for a delta.Consumer
	KindUnchanged = "unchanged" // an earlier one again, for a delta.Consumer
)

// Header is what the first line of a payload says. A field that the line lacks is zero.
type Header struct {
	// Profile is ProfileGeneric, ProfileDense or ProfileGraph.
	Profile string
	// Kind is KindFull, KindDelta or KindUnchanged.
	Kind string
	// Session says that the payload may refer to symbols of earlier ones, and needs a graph.Receiver.
	Session bool
	// SeenToken is the field seen_token, which a client of an MCP tool passes back in the argument of that name.
	SeenToken string
	// References says that the payload was written with [References].
	References bool
	// PackRoot is the hash of the content of a full or an unchanged payload.
	PackRoot string
	// BaseRoot and NewRoot are the hashes of the content before and after a delta.
	BaseRoot, NewRoot string

	// Cut says that [Budget] or [Offset] has left something out. The rows of a graph are its symbols.
	Cut bool
	// A cut payload has Rows of the Total rows of its list, from Offset on. There are more if
	// Offset+Rows is less than Total, and that sum is the next offset.
	Offset, Rows, Total int
	// Shortened says that strings, inner arrays or objects of a cut payload lack their ends.
	Shortened bool
}

// Inspect reads the header of a payload, so that a program can choose how to decode it. It checks
// only the syntax of that line, strictly, and data may end after it.
func Inspect(data []byte) (Header, error) {
	line := bytes.SplitAfterN(data, []byte("\n"), 2)[0]
	var in textio.Text
	if err := in.Open(line, config.Default); err != nil {
		return Header{}, fault.AsError(textio.Explain(err, string(data), config.Default))
	}
	h, kind := in.Header, KindFull
	if h.Flag("delta") {
		kind = KindDelta
	} else if h.Flag("unchanged") {
		kind = KindUnchanged
	}
	cut, isCut := h.Cut()
	return Header{
		Profile: h.Profile, Kind: kind, Session: h.Flag("session"), SeenToken: h.Value(header.TokenField), References: h.Mark() != "",
		PackRoot: h.Value("pack_root"), BaseRoot: h.Value("base_root"), NewRoot: h.Value("new_root"),
		Cut: isCut, Offset: cut.Offset, Rows: cut.Rows, Total: cut.Total, Shortened: cut.Shortened,
	}, nil
}
