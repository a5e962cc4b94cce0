// Package deltawire owns pack roots and delta payloads: for graphs (spec section 10), for keyed sets
// (section 10a), and for trees, which are all other values and an extension of ours. It knows no Go
// types: sets and trees come from a record, and a graph is the neutral one of package graphwire.
package deltawire

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// algorithm starts every root of gcf-pack-root-v1.
const algorithm = "sha256:"

// appendField appends one more field to a line that a root hashes (spec 10.2 and 10a.3). No field
// holds a line feed.
func appendField(line []byte, field string) []byte { return append(append(line, '\t'), field...) }

// edgeFields holds the fields of an edge's line, which as text would repeat its ends' names and
// kinds. No field has a byte as low as a tab or a line feed, so they sort as that text would.
type edgeFields [5]string

// rootOf hashes the n lines of text and then the edges, each in byte order.
func rootOf(text []byte, n int, edges []edgeFields) string {
	h := sha256.New()
	lines := slices.AppendSeq(make([][]byte, 0, n), bytes.Lines(text))
	slices.SortFunc(lines, bytes.Compare)
	for _, line := range lines {
		h.Write(line)
	}
	slices.SortFunc(edges, func(a, b edgeFields) int { return slices.Compare(a[:], b[:]) })
	var line []byte
	for i := range edges {
		line = append(line[:0], 'E')
		for _, field := range &edges[i] {
			line = appendField(line, field)
		}
		line = append(line, '\n')
		h.Write(line)
	}
	return algorithm + hex.EncodeToString(h.Sum(nil))
}

// appendHashed appends the form in which a canonical token is hashed: its own, except that a
// string is always quoted (spec 10a.3).
func appendHashed(dst []byte, token string) []byte {
	if token[0] == '"' || token == scalar.Null || token == scalar.True || token == scalar.False || scalar.IsNumber(token) {
		return append(dst, token...)
	}
	return scalar.AppendQuoted(dst, token)
}

func checkBase(held, wanted string) *fault.Error {
	if held == "" {
		return fault.New(fault.BaseMismatch, "the payload refers to %s, but no root is held; ask for a full payload", fault.Excerpt(wanted))
	}
	if held != wanted {
		return fault.New(fault.BaseMismatch, "the payload refers to %s, but %s is held; ask again with that root", fault.Excerpt(wanted), fault.Excerpt(held))
	}
	return nil
}

func checkRoot(computed, declared string) *fault.Error {
	if computed != declared {
		return fault.New(fault.RootMismatch, "the content hashes to %s, not to %s; ask for a full payload", fault.Excerpt(computed), fault.Excerpt(declared))
	}
	return nil
}
