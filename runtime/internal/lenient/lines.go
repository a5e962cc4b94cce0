package lenient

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

// startsGCF reports whether text, whose first line has the given thinking tag or none, starts as a payload without a header does.
func startsGCF(text, tag string) bool {
	// This is asked again after each piece of thinking, so it must not read to the end.
	text = text[:min(len(text), 4<<10)]
	return (tag == "" || isContent(text)) && (startsSection(text) || startsMember(text))
}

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

// onlyGroups reports whether text has nothing but empty groups, which both profiles allow, and
// perhaps the start of one more line.
func onlyGroups(text string) (found bool) {
	for line := range strings.Lines(text) {
		name, isSection := strings.CutPrefix(strings.TrimSuffix(strings.TrimSpace(line), " [0]"), "## ")
		name = strings.TrimRight(name, "0123456789")
		if isSection && (name == names.EdgesGroup || name == names.DistancePrefix || slices.Contains(names.NearGroups, name)) {
			found = true
		} else if isContent(line) && (strings.HasSuffix(line, "\n") || !strings.HasPrefix(line, "@")) {
			return false
		}
	}
	return found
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

// hasDefinition reports whether the first member of a body is named like the definition of a reference, such as $0.
func hasDefinition(body string) bool {
	line, _ := nextContent(body)
	line = strings.TrimPrefix(strings.TrimPrefix(line, "## "), `"`)
	rest := strings.TrimLeft(line, "$%&*")
	return rest != line && strings.HasPrefix(rest, "0")
}

// fenceOf splits a line that is a fence into its backticks or tildes and what follows them.
func fenceOf(line string) (fence, language string) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	rest := strings.TrimLeft(line, line[:1])
	if strings.Contains(rest, "`") {
		return "", "" // code within a line
	}
	return line[:len(line)-len(rest)], strings.TrimSpace(rest)
}

// startsJSON tells the start of an array or an object from a bracket in prose.
func startsJSON(text string) bool {
	if text == "" || text[0] != '[' && text[0] != '{' {
		return false
	}
	rest := strings.TrimLeft(text[1:], " \t\r\n")
	if text[0] == '{' {
		after, named := afterKey(rest[:min(len(rest), 64)])
		return rest == "" || strings.IndexByte(`"'}`, rest[0]) >= 0 || named && strings.HasPrefix(after, ":")
	}
	return rest == "" || strings.IndexByte(`"'[]{-0123456789`, rest[0]) >= 0 ||
		strings.HasPrefix(rest, "true") || strings.HasPrefix(rest, "false") || strings.HasPrefix(rest, "null")
}

// mentionsJSON reports whether a line has, anywhere in it, an object with a key or a list of strings.
func mentionsJSON(line string) bool {
	for i := range len(line) {
		if !startsJSON(line[i:]) {
			continue
		}
		rest := strings.TrimLeft(line[i+1:], " \t\r")
		if rest != "" && (rest[0] == '"' || rest[0] == '\'' || line[i] == '{' && rest[0] != '}') {
			return true
		}
	}
	return false
}

// isData reports whether a trimmed line is a member, the header of an array, or a piece of JSON.
func isData(line string) bool {
	rest, _ := afterKey(line)
	return startsMember(line) || startsSection(line) || strings.IndexByte(",]}", line[0]) >= 0 || line[0] == '"' && strings.HasPrefix(rest, ":")
}

// mayContinue reports whether a trimmed line after a payload may be one more of its rows, symbols,
// attachments or members. A row of a table in Markdown starts with "|", and is none of those.
func mayContinue(line string) bool {
	word, rest, _ := strings.Cut(line, " ")
	return strings.IndexByte(line, '|') > 0 || len(line) > 1 && line[0] == '@' && isDigit(line[1]) ||
		line[0] == '.' && scalar.BareKeyLen(line[1:]) > 0 ||
		strings.IndexByte(word, '=') > 0 && !strings.Contains(word, "://") || strings.HasPrefix(rest, "= ") ||
		strings.HasSuffix(word, ":") && startsJSON(rest)
}
