package refs

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// isKey reports whether a member identifies its row. A reference there would leave the reader
// nothing to find the row by. The shape of an array is nil.
func isKey(s *names.Shape, member int) bool {
	if s == nil {
		return false
	}
	switch name := s.Names[member]; name {
	case "id", "ID", "Id", "_id", "key", "Key":
		return true
	default:
		return s.Key != "" && name == s.Key
	}
}

// isLongString reports whether a token of shortText bytes or more is a string that has as many
// without its quotes and escapes.
func isLongString(token string) bool {
	if token[0] != '"' {
		return token[0] > '9' || !scalar.IsNumber(token)
	}
	const longestEscape = len(`\u0000`)
	body := token[1 : len(token)-1]
	if len(body) >= shortText*longestEscape || !strings.Contains(body, `\`) {
		return len(body) >= shortText
	}
	var plain [shortText * longestEscape]byte
	return len(scalar.AppendUnescaped(plain[:0], body)) >= shortText
}

// expandable reports whether a decoder has the quota for a record with so many bytes, cells and
// containers. The quota grows with the input, so references can shrink a payload that would be read
// into one that is refused.
func expandable(text, cells, nodes int, c *config.Config) bool {
	// The most that package reader charges, which is for maps.
	const perCell, perContainer = 100, 336
	return int64(text)+perCell*int64(cells)+perContainer*int64(nodes) <= int64(max(c.MaxOutput, config.Default.MaxOutput))
}
