package fit

import (
	"bytes"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/pool"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// scratch is the memory of one call.
type scratch struct {
	text, best []byte

	// The estimate takes longer than printing does, and tries differ only in their first lines and
	// their last. So it goes by pieces, and remembers those of the earlier tries.
	pieces names.Index
	tokens []int
	copies []byte
	usage  pool.Usage
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (s *scratch) release(text, best []byte) {
	if s.usage.Keep(len(text)+len(best)+len(s.copies), cap(text)+cap(best)+cap(s.copies)) {
		s.text, s.best, s.tokens, s.copies = text, best, s.tokens[:0], s.copies[:0]
		s.pieces.Reset()
		scratches.Put(s)
	}
}

// counter returns the default counter. Beyond the budget it stops, and takes the rest to be alike.
func (s *scratch) counter(budget int) func([]byte) int {
	return func(text []byte) (tokens int) {
		if len(text) <= budget && len(s.tokens) == 0 {
			return len(text) // a token is at least a byte, so the first try fits and there is no other
		}
		for rest := text; len(rest) > 0; {
			if tokens > budget && len(text) > budget {
				return int(float64(tokens) * float64(len(text)) / float64(len(text)-len(rest)))
			}
			n := pieceLen(rest)
			tokens, rest = tokens+s.estimate(rest[:n]), rest[n:]
		}
		return min(tokens, len(text))
	}
}

// pieceLen returns the length of some whole lines. Where they end depends on the last line alone, so
// texts that differ at their start are soon cut into the same pieces.
func pieceLen(text []byte) (n int) {
	const oneIn, longest = 16, 4 << 10
	for n < len(text) {
		line := bytes.IndexByte(text[n:], '\n') + 1
		n += line
		if (line+int(text[n-1-line/2]))%oneIn == 0 || n > longest {
			break
		}
	}
	return n
}

func (s *scratch) estimate(piece []byte) int {
	i := s.pieces.Find(rawmem.String(piece))
	if i < 0 {
		start := len(s.copies)
		s.copies, s.tokens = append(s.copies, piece...), append(s.tokens, HighEstimate(piece))
		i, _ = s.pieces.Add(rawmem.String(s.copies[start:]))
	}
	return s.tokens[i]
}
