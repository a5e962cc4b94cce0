package fit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// explain returns the head of a cut payload: the fields that tell a program, and the line that tells a model.
func (f *fitter) explain(cut header.Cut, losses []loss) string {
	first, rest, _ := strings.Cut(f.head, "\n")
	text := fmt.Appendf(cut.Append([]byte(first)), "\n%s# Cut to fit:", rest)
	next := cut.Offset + cut.Rows
	if cut.Rows < cut.Total {
		name := Describe(strings.Join(f.list.path, "."), "the list")
		if len(f.list.parallel) > 0 {
			name += ", like each list of its length,"
		}
		text = fmt.Appendf(text, " %s has %d of %d rows", name, cut.Rows, cut.Total)
		if cut.Offset > 0 {
			text = fmt.Appendf(text, ", from offset %d", cut.Offset)
		}
		if next == cut.Total {
			text = append(text, ", which are the last."...)
		} else {
			text = fmt.Appendf(text, "; for the next, ask again with offset %d.", next)
		}
	}
	separator, top := " Shortened", "the value"
	if f.list.node != nil && len(f.list.path) == 0 {
		top = "a row"
	}
	if cut.Rows == cut.Total {
		separator = " shortened"
	}
	for _, l := range losses[:min(len(losses), namedLosses)] {
		text = fmt.Appendf(text, "%s %s to %d of %d %s", separator, Describe(l.path, top), l.kept, l.had, l.unit)
		separator = ","
	}
	if len(losses) > namedLosses {
		text = append(text, ", and more"...)
	}
	if len(losses) > 0 {
		text = append(text, "; to see more of it, ask for fewer fields or a larger budget."...)
	}
	return string(append(text, '\n'))
}

// Describe returns a path as it can stand in a comment, or the name of the root.
func Describe(path, root string) string {
	const longest = 60
	if path == "" {
		return root
	}
	if len(path) > longest {
		path = ellipsis + strings.ToValidUTF8(path[len(path)-longest:], "")
	}
	quoted := strconv.Quote(path)
	return quoted[1 : len(quoted)-1]
}
