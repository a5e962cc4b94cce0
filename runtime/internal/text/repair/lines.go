package repair

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// These functions only recognise the look of a line. The grammar judges it afterwards.

func skipBlankLines(text string) string {
	blanks := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	return text[strings.LastIndexByte(text[:blanks], '\n')+1:]
}

func isContent(line string) bool {
	line = strings.TrimLeft(line, " \t\r\n")
	// In a graph a tab separates fields as a space does, also after the sign of a comment.
	return line != "" && !header.IsComment(line) && !strings.HasPrefix(line, "#\t")
}

// nextContent returns the first line that is not blank or a comment, or "".
func nextContent(text string) (line, rest string) {
	for rest = text; rest != ""; {
		line, rest, _ = strings.Cut(rest, "\n")
		if isContent(line) {
			return line, rest
		}
	}
	return "", ""
}

// isHeader tells a header from a sentence that starts with "GCF".
func isHeader(line string) bool {
	line = strings.TrimSpace(line)
	fields, ok := strings.CutPrefix(line, header.Magic)
	if !ok || fields == "" {
		return ok
	}
	first, _, _ := strings.Cut(strings.TrimLeft(fields, " \t"), " ")
	return (fields[0] == ' ' || fields[0] == '\t') && strings.Contains(first, "=")
}

// hasFields reports whether line is a header, and more than the word GCF.
func hasFields(line string) bool { return isHeader(line) && strings.Contains(line, "=") }

// afterKey returns what follows the key that line starts with, if it starts with one.
func afterKey(line string) (rest string, ok bool) {
	n := scalar.BareKeyLen(line)
	if strings.HasPrefix(line, `"`) {
		n, _, _ = scalar.ScanQuoted(line+"\n", true)
	} else if n > 0 {
		// A name such as web-01 may lack its quotes.
		n = len(line) - len(strings.TrimLeftFunc(line, func(r rune) bool {
			return r < utf8.RuneSelf && (r == '-' || r == '.' || scalar.BareKeyLen("a"+string(r)) > 1)
		}))
	}
	return line[min(n, len(line)):], n > 0
}

// startsSection reports whether text starts with an array, a table, the group of a graph, or a
// section with an indented member. Any other section could as well be a heading in Markdown.
func startsSection(text string) bool {
	first, rest := nextContent(text)
	line, ok := strings.CutPrefix(strings.TrimSpace(first), "## ")
	line, _ = afterKey(line)
	second, _ := nextContent(rest)
	nested := line == "" && indentOf(second) == indentOf(first)+"  " && (startsMember(second) || strings.HasPrefix(strings.TrimSpace(second), "## "))
	return ok && (nested || startsCount(strings.TrimLeft(line, " "))) || hasSymbols(text)
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// startsCount reports whether s starts with a count, or with what may stand where that is missing.
func startsCount(s string) bool {
	return len(s) > 1 && s[0] == '[' && (s[1] == '?' || isDigit(s[1])) || strings.HasPrefix(s, "[]:") ||
		(strings.HasPrefix(s, "{") || strings.HasPrefix(s, "[]{")) && strings.HasSuffix(s, "}") && !strings.Contains(s, "#")
}

// startsMember reports whether text starts with key=value or an inline array.
func startsMember(text string) bool {
	line, _ := nextContent(text)
	rest, ok := afterKey(strings.TrimSpace(line))
	return ok && (strings.HasPrefix(rest, "=") || startsCount(rest))
}

// hasSymbols reports whether text starts with sections without columns, and then a numbered line
// that is not the item of an array. The generic profile has no such thing.
func hasSymbols(text string) bool {
	line, rest := nextContent(text)
	sections := 0
	for ; strings.HasPrefix(strings.TrimSpace(line), "## ") && !strings.Contains(line, "{"); sections++ {
		line, rest = nextContent(rest)
	}
	id, after, _ := strings.Cut(strings.TrimSpace(line), " ")
	after = strings.TrimLeft(after, " ")
	return sections > 0 && len(id) > 1 && id[0] == '@' && isDigit(id[1]) && after != "" && !strings.ContainsAny(after[:1], "=[{")
}

func isEmptyGroup(line string) bool {
	name, ok := strings.CutPrefix(strings.TrimSuffix(strings.TrimSpace(line), " [0]"), "## ")
	name = strings.TrimRight(name, "0123456789")
	return ok && (name == names.EdgesGroup || name == names.DistancePrefix || slices.Contains(names.NearGroups, name))
}

// onlyGroups reports whether text has nothing but empty groups, which both profiles allow, and
// perhaps the start of one more line.
func onlyGroups(text string) bool {
	groups := 0
	for line := range strings.Lines(text) {
		switch {
		case !isContent(line):
		case isEmptyGroup(line):
			groups++
		case strings.HasSuffix(line, "\n") || !strings.HasPrefix(line, "@"):
			return false
		}
	}
	return groups > 0
}

// profileOf returns the only profile that can have these header fields and this body, or "".
func profileOf(fields []string, body string) string {
	has := func(prefix string) bool {
		return slices.ContainsFunc(fields, func(f string) bool { return strings.HasPrefix(f, prefix) })
	}
	first, _ := nextContent(body)
	switch {
	case hasSymbols(body), has("symbols="), has("delta=true") && !has("key="):
		return header.Graph
	case first != "" && !onlyGroups(body), has("key="), has("count="):
		return header.Generic
	}
	return ""
}

// lostMark returns the mark of the references that a body seems to have. That is certain if it starts with the
// comment that explains them; a first member that is named like a definition could also be data.
func lostMark(body string) (mark string, certain bool) {
	const marks = "$%&*"
	line, isComment := strings.CutPrefix(strings.TrimLeft(body, " \t\r\n"), "# ")
	if rest := strings.TrimLeft(line, marks); isComment && rest != line && strings.HasPrefix(rest, "N stands for the value") {
		return line[:len(line)-len(rest)], true
	}
	line, _ = nextContent(body)
	line = strings.TrimPrefix(strings.TrimPrefix(line, "## "), `"`)
	if rest := strings.TrimLeft(line, marks); strings.HasPrefix(rest, "0") {
		return line[:len(line)-len(rest)], false
	}
	return "", false
}
