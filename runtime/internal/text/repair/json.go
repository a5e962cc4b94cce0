package repair

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// JSONValue is the problem of a container that is written as JSON.
const JSONValue = "the value is JSON, not GCF"

// JSONLen returns the length of the array or object that text starts with, or -1 if it does not end.
// It only matches brackets outside double quotes.
func JSONLen(text string) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quoted:
			i++
		case c == '"' || c == '\n':
			quoted = !quoted && c == '"'
		case quoted:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return -1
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

// isolateJSON narrows a text without GCF to its one JSON array or object, which it gives a header. It
// reports whether there was one. JSON shows its own end, so prose may follow it.
func (m *Mended) isolateJSON() (bool, *fault.Error) {
	text, payload, found, first := m.Text, "", 0, true
	for n := 1; text != ""; n++ {
		line, _, _ := strings.Cut(text, "\n")
		at := len(indentOf(line))
		if _, language := fenceOf(line); first && !startsJSON(text[at:]) {
			// Further down, what follows a colon may be a member of a document in another format.
			at = max(strings.IndexAny(line, "[{"), 0)
			if at > 0 && (strings.IndexByte(" `", line[at-1]) < 0 || strings.ContainsAny(line[:at], `"=`)) && language == "" {
				at = 0
			}
		}
		first = first && !isContent(line)
		end := len(line)
		if startsJSON(text[at:]) {
			value, after := text[at:], ""
			if length := JSONLen(value); length > 0 {
				value, end = value[:length]+"\n", at+length
				after, _, _ = strings.Cut(text[end:], "\n")
			} else {
				end = len(text)
			}
			alone := at == len(indentOf(line)) && strings.TrimSpace(after) == ""
			switch after = strings.TrimLeft(after, " \t"); {
			case !alone && !strings.ContainsAny(value, `"'`): // such as a footnote, [1]
			case found > 0:
				return false, ambiguous(found, n)
			case strings.ContainsAny(after, "[]{}") || strings.HasPrefix(after, ","):
				return false, failure(n+strings.Count(text[:end], "\n"), fault.InvalidJSON, "the JSON goes on after its end: %s", fault.Excerpt(after))
			default:
				payload, found = strings.Repeat(" ", at)+value, n
			}
			n += strings.Count(text[:end], "\n")
		} else if rest := line[len(indentOf(line)):]; startsMember(line) || rest != "" && strings.IndexByte(`"]}`, rest[0]) >= 0 {
			return false, nil // the JSON would be only a part of the payload
		}
		_, text, _ = strings.Cut(text[end:], "\n")
	}
	if found == 0 {
		return false, nil
	}
	m.JSON, m.Text, m.LinesBefore = true, header.GenericLine+payload, found-2
	return true, nil
}
