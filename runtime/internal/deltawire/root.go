// Package deltawire owns pack roots and delta payloads. They have three forms on the wire: one for graphs
// (spec section 10), one for flat keyed sets (section 10a), and ours for trees, which are all other values.
// One producer and one consumer serve all three. A Go type only decides which form it is (setup.go): sets and trees come
// from a record, and a graph is the neutral one of package graphwire.
package deltawire

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

const (
	// specAlgorithm starts the root of a set or a graph.
	specAlgorithm = "sha256:"
	// treeAlgorithm starts the root of a tree. The spec has no hash for those, so this one is gcfgen's own.
	treeAlgorithm = "tree:"
)

// hashedLines are those of one kind that the root of a set or a graph hashes (spec 10.2 and 10a.3). Each is a letter
// and its fields, with tabs between. They are kept as fields, since as text they would repeat long names many times.
type hashedLines struct {
	letter byte
	labels []string // what stands before each field, if anything does
	fields [][]string
}

// specRoot hashes groups of lines, each group in byte order. No field has a byte as low as a tab, so they sort as their text would.
func specRoot(groups ...hashedLines) string {
	h := sha256.New()
	var text []byte
	for _, group := range groups {
		slices.SortFunc(group.fields, func(a, b []string) int { return slices.CompareFunc(a, b, strings.Compare) })
		for _, fields := range group.fields {
			text = append(text[:0], group.letter)
			for i, field := range fields {
				if group.labels != nil {
					text = append(append(text, '\t'), group.labels[i]...)
				}
				text = append(append(text, '\t'), field...)
			}
			h.Write(append(text, '\n'))
		}
	}
	return specAlgorithm + hex.EncodeToString(h.Sum(nil))
}

// appendLine appends one or more fields, and a line feed.
func appendLine(dst []byte, fields []string, separator byte) []byte {
	for _, field := range fields {
		dst = append(append(dst, field...), separator)
	}
	dst[len(dst)-1] = '\n'
	return dst
}

// hashedForm returns a canonical token as it is hashed: itself, except that a string is always quoted
// (spec 10a.3).
func hashedForm(token string) string {
	if token[0] == '"' || token == scalar.Null || token == scalar.True || token == scalar.False || scalar.IsNumber(token) {
		return token
	}
	return quoted(token)
}

func quoted(s string) string {
	return memory.String(scalar.AppendQuoted(make([]byte, 0, len(s)+len(`""`)), s))
}

// deltaHeader starts the first line of a delta.
func deltaHeader(profile, tool, baseRoot, newRoot string) []byte {
	dst := append(header.AppendStart(nil, profile, tool), " delta=true"...)
	return header.AppendField(header.AppendField(dst, " base_root=", baseRoot), " new_root=", newRoot)
}

// unchangedPayload returns the one line that tells a reader that their root is current. count is a last field, or "".
func unchangedPayload(profile, tool, root, count string) []byte {
	return fmt.Appendf(header.AppendStart(nil, profile, tool), " unchanged=true pack_root=%s%s\n", root, count)
}

func checkBase(held, wanted string) *fault.Error {
	if held == "" || held != wanted {
		return fault.New(fault.BaseMismatch, "the payload refers to %s, but the root that is held is %s; ask again with that one", fault.Excerpt(wanted), fault.Excerpt(held))
	}
	return nil
}

func checkRoot(computed, declared string) *fault.Error {
	if computed != declared {
		return fault.New(fault.RootMismatch, "the content hashes to %s, not to %s; ask for a full payload", fault.Excerpt(computed), fault.Excerpt(declared))
	}
	return nil
}
