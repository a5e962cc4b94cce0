package refs

import (
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// shortText is the length in bytes below which a string or a prefix is never referred to.
const shortText = 16

// isKey reports whether a member identifies its row. A reference there would leave the reader
// nothing to find the row by. The shape of an array is nil.
func isKey(s *names.Shape, member int) bool {
	if s == nil {
		return false
	}
	switch s.Names[member] {
	case "id", "ID", "Id", "_id", "key", "Key":
		return true
	}
	return s.Key != "" && s.Names[member] == s.Key
}

// longString returns a string token without its quotes, if the string has shortText bytes or more.
func longString(token string) (escaped string, ok bool) {
	if len(token) < shortText || token[0] != '"' {
		return token, len(token) >= shortText && !scalar.IsNumber(token)
	}
	escaped = token[1 : len(token)-1]
	return escaped, scalar.UnescapedLen(escaped) >= shortText || len(scalar.Unescape(escaped)) >= shortText
}

// expandable reports whether a decoder may take the memory that the record needs. What it may take grows
// with the input, so references can shrink a payload that would be read into one that is refused.
func expandable(root *record.Level, c *config.Config) bool {
	// The most that package reader charges, which is for maps.
	const perCell, perContainer = 100, 336
	var size int64
	for l := root; l != nil; l = l.Down {
		size += int64(len(l.Buf)) + perCell*int64(len(l.Cells)) + perContainer*int64(len(l.Nodes))
	}
	return size <= int64(max(c.MaxOutput, config.Default.MaxOutput))
}
