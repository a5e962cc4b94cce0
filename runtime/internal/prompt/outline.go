package prompt

import (
	"slices"
	"strconv"
	"strings"
)

// outline is where the writer has put things in an example, which decides how a rule is worded. For
//
//	## orders [2]{id,"user>name",tags}
//	@0 1|foo|^
//	.tags [2]: bar,baz
//
// the columns are orders.id, orders.user.name and orders.tags, and the empty lists are "## name [0]" and ".name [0]".
type outline struct {
	columns    []column
	emptyLists []string // how one is written, quoted, for each kind of place that has a list
}

type column struct {
	names []string // from the root to its leaf
	table int      // how many of them lead to its table
}

func outlineOf(example string) (o outline) {
	type block struct {
		depth int
		path  []string
	}
	open := []block{{depth: -1}}
	for line := range strings.Lines(example) {
		text := strings.TrimLeft(line, " ")
		// Rows, items and attachments are inside a header that may have their own indent.
		depth, empty := len(line)-len(text)+1, `"## name [0]"`
		switch {
		case strings.HasPrefix(text, "## ["):
			text, empty, depth = text[len("##"):], `"## [0]"`, depth-1
		case strings.HasPrefix(text, "## "):
			text, depth = text[len("## "):], depth-1
		case text[0] == '@':
			text, empty = strings.TrimLeft(text, "@0123456789"), `"@i [0]"`
		case text[0] == '.':
			text, empty = text[1:], `".name [0]"`
		}
		name, rest := cutName(text)
		open = slices.DeleteFunc(open, func(b block) bool { return b.depth >= depth })
		path := open[len(open)-1].path
		if name != "" {
			path = append(slices.Clip(path), name)
		}
		open = append(open, block{depth, path})
		if count, isList := strings.CutPrefix(strings.TrimPrefix(rest, " "), "["); isList {
			o.addList(path, empty, strings.TrimLeft(count, "0123456789]"))
		}
	}
	return o
}

// addList notes a list, in whose header rest follows the count.
func (o *outline) addList(path []string, empty, rest string) {
	if !slices.Contains(o.emptyLists, empty) {
		o.emptyLists = append(o.emptyLists, empty)
	}
	for strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, ",") {
		var name string
		name, rest = cutName(rest[1:])
		o.columns = append(o.columns, column{slices.Concat(path, strings.Split(name, ">")), len(path)})
	}
}

// cutName splits text after the bare or quoted name at its start.
func cutName(text string) (name, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		name, _ = strconv.Unquote(quoted)
		return name, text[len(quoted):]
	}
	end := max(strings.IndexAny(text, " [,}\n"), 0)
	return text[:end], text[end:]
}

// inCells reports whether the member at path is a column, or is flattened into columns.
func (o *outline) inCells(path string) bool {
	return slices.ContainsFunc(o.columns, func(c column) bool {
		rest := path + "."
		for i, name := range c.names {
			if strings.HasPrefix(rest, "*.") {
				name = "*"
			}
			var ok bool
			if rest, ok = strings.CutPrefix(rest, name+"."); !ok || rest == "" {
				return ok && i >= c.table
			}
		}
		return false
	})
}
