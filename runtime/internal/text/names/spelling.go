package names

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Spelling holds the names of a shape as they are written, so that each is examined and quoted once.
type Spelling struct {
	Names []string
	// Text is the keys, each followed by a comma: for the names id and "a b", it is `id,"a b",`.
	Text []byte
	keys [][]byte // the parts of Text
	// Flattenable says that all the names are, and so can also be columns.
	Flattenable bool
}

// Key returns name i as a key.
func (s *Spelling) Key(i uint32) []byte { return s.keys[i] }

// Spell returns the spelling of s. That is made on first use.
func Spell(s *Shape) *Spelling {
	if known := s.spelling.Load(); known != nil {
		return known
	}
	return spell(s)
}

func spell(s *Shape) *Spelling {
	made := s.spare
	if made == nil {
		made = new(Spelling)
	}
	size := 64 // with this much room after it, a key is copied in one piece
	for _, name := range s.Names {
		size += len(name) + len(`"",`)
	}
	text, keys, flattenable := slices.Grow(made.Text[:0], size), slices.Grow(made.keys[:0], len(s.Names)), true
	for _, name := range s.Names {
		start := len(text)
		text = append(scalar.AppendKey(text, name, scalar.Generic), ',')
		keys, flattenable = append(keys, text[start:len(text)-1]), flattenable && Flattenable(name)
	}
	*made = Spelling{Names: s.Names, Text: text, keys: keys, Flattenable: flattenable}
	s.spelling.Store(made)
	return made
}

// Reuse turns a pooled shape into one with other names. It keeps the memory of a spelling, up to a size.
func Reuse(s *Shape, names []string) {
	const most = 64 << 10
	spare := s.spelling.Load()
	if spare == nil {
		spare = s.spare
	} else if cap(spare.Text)+24*cap(spare.keys) > most {
		spare = nil
	}
	*s = Shape{Names: names, spare: spare}
}
