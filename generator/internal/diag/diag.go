// Package diag collects the faults and warnings of a run, so that the user
// sees all of them at once, in source order.
package diag

import (
	"cmp"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
)

// List holds the messages about one package. The zero List is empty.
type List struct {
	faults, warnings []message
}

type message struct {
	pos  token.Position
	text string
}

// Faultf records a problem that stops generation. The text is "problem; remedy".
func (l *List) Faultf(pos token.Position, format string, args ...any) {
	l.faults = append(l.faults, message{pos, fmt.Sprintf(format, args...)})
}

// Warnf records a problem that does not stop generation.
func (l *List) Warnf(pos token.Position, format string, args ...any) {
	l.warnings = append(l.warnings, message{pos, "warning: " + fmt.Sprintf(format, args...)})
}

// Failed reports whether there is a fault.
func (l *List) Failed() bool { return len(l.faults) > 0 }

// Faults returns a line for each fault, with paths relative to dir.
func (l *List) Faults(dir string) []string { return lines(l.faults, dir) }

// Warnings returns a line for each warning, with paths relative to dir.
func (l *List) Warnings(dir string) []string { return lines(l.warnings, dir) }

func lines(messages []message, dir string) []string {
	slices.SortFunc(messages, func(a, b message) int {
		return cmp.Or(
			cmp.Compare(a.pos.Filename, b.pos.Filename),
			cmp.Compare(a.pos.Line, b.pos.Line),
			cmp.Compare(a.pos.Column, b.pos.Column),
			cmp.Compare(a.text, b.text),
		)
	})
	var out []string
	for _, m := range messages {
		if rel, err := filepath.Rel(dir, m.pos.Filename); err == nil && filepath.IsLocal(rel) {
			m.pos.Filename = rel
		}
		out = append(out, m.pos.String()+": "+m.text)
	}
	// A field is visited once for each direction and each output file.
	return slices.Compact(out)
}
