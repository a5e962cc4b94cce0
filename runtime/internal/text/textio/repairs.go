package textio

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// Advise gives a strict error that lenient decoding would avoid its remedy.
func Advise(e *fault.Error) *fault.Error {
	e.Remedy, e.Option = "lenient decoding (gcf.Lenient, or -lenient) accepts that", "gcf.Lenient"
	return e
}

// Log adds repairs to a caller's list. A nil Log discards them.
type Log struct {
	list        *[]config.Repair
	text        string
	linesBefore int
	starts      []int           // of the lines of text after the first
	seen        map[string]bool // offsets with their problems, which a constant column would repeat for each row
}

// newLog returns a Log for offsets into text, or nil if list is.
func newLog(list *[]config.Repair, text string, linesBefore int) *Log {
	if list == nil {
		return nil
	}
	return &Log{list: list, text: text, linesBefore: linesBefore}
}

// Note records a repair at an offset of the text.
func (l *Log) Note(offset int, format string, args ...any) {
	if l == nil {
		return
	}
	if l.seen == nil {
		l.seen = make(map[string]bool)
		at := 0
		for line := range strings.Lines(l.text) {
			at += len(line)
			l.starts = append(l.starts, at)
		}
	}
	problem := fmt.Sprintf(format, args...)
	if key := fmt.Sprint(offset, " ", problem); !l.seen[key] {
		before, _ := slices.BinarySearch(l.starts, offset+1)
		l.seen[key], *l.list = true, append(*l.list, config.Repair{Line: l.linesBefore + before + 1, Problem: problem})
	}
}

// SortRepairs puts a list in the order of the input. Values are decoded in the order of their Go fields.
func SortRepairs(list []config.Repair) {
	slices.SortStableFunc(list, func(a, b config.Repair) int { return a.Line - b.Line })
}

// Explain recommends lenient decoding if a strict call finds no header at the start of text.
func Explain(err *fault.Error, text string, c *config.Config) *fault.Error {
	switch {
	case c.Lenient != nil || err.Truncated || err.Code != fault.MissingHeader && err.Code != fault.MissingProfile:
	case strings.HasPrefix(text, "\uFEFF"): // which an excerpt would not show
		Advise(err).Problem = "the input starts with a byte order mark"
	case err.Remedy == "":
		Advise(err).Remedy = "lenient decoding (gcf.Lenient, or -lenient) may accept that"
	}
	return err
}
