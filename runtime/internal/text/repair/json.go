package repair

import (
	"strings"
	"unicode"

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

// jsonStart returns where JSON starts in the first line of text, or -1. In mid-line it takes a sentence and a
// colon before it: a sentence may only mention JSON, and one word may be a key of a document in another format.
func jsonStart(line, text string, first bool) int {
	at := strings.IndexAny(line, "[{")
	if at < 0 || !startsJSON(text[at:]) {
		return -1
	}
	before := strings.TrimSpace(line[:at])
	sentence := (first || strings.Contains(strings.TrimLeft(before, "- "), " ")) && !strings.ContainsAny(before, `"=|#`)
	announces := sentence && strings.HasSuffix(strings.TrimRight(before, "` *"), ":")
	if before == "" || before == "`" || announces && strings.IndexByte(" `", line[at-1]) >= 0 {
		return at
	}
	return -1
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

// candidates are the JSON values that a text gives as answers: at the start of a line, or after a colon at the end of a sentence.
type candidates struct {
	text string // of the first
	line int
	err  *fault.Error
}

func (c *candidates) add(text string, line int, after string) {
	switch {
	case c.err != nil:
	case c.line > 0:
		c.err = ambiguous(c.line, line)
	case strings.ContainsAny(after, "[]{}") || strings.HasPrefix(after, ","):
		c.line, c.err = line, failure(line+strings.Count(text, "\n")-1, fault.InvalidJSON, "the JSON goes on after its end: %s", fault.Excerpt(after))
	default:
		c.text, c.line = text, line
	}
}

// isolateJSON narrows a text without GCF to its one JSON array or object, which it gives a header. It
// reports whether there was one. JSON shows its own end, so prose may follow it. If there was none, an error says why
// some JSON would not do.
func (m *Mended) isolateJSON() (bool, *fault.Error) {
	var answer candidates
	first, afterFence, fenced := true, false, false
	// With a line of GCF or a piece of JSON beside it, the answer may not be all of the payload. With other JSON in a
	// sentence, it may not be the one that is meant. These are the last such lines.
	var member, piece, mention int
	for text, n := m.Text, 1; text != ""; n++ {
		line, _, _ := strings.Cut(text, "\n")
		end, content := len(line), strings.TrimSpace(line)
		if at := jsonStart(line, text, first); at >= 0 {
			value := text[at:]
			end = len(text)
			if length := JSONLen(value); length > 0 {
				value, end = value[:length]+"\n", at+length
			}
			after, rest, _ := strings.Cut(text[end:], "\n")
			after, value = strings.TrimSpace(after), strings.Repeat(" ", at)+value
			starts := at == len(indentOf(line))
			switch {
			case (!starts || after != "") && !strings.ContainsAny(value, `"'`): // such as a footnote, [1]
			case starts:
				answer.add(value, n, after)
				next, _, _ := strings.Cut(skipBlankLines(rest), "\n")
				closing, _ := fenceOf(next)
				fenced = afterFence && closing != ""
			case strings.IndexFunc(strings.TrimLeft(after, "` "), unicode.IsLower) != 0: // the sentence does not go on
				answer.add(value, n, after)
			default:
				mention = n
			}
			n += strings.Count(text[:end], "\n")
		} else if content != "" {
			switch {
			case startsMember(line), strings.HasPrefix(content, "##") && startsSection(text):
				member = n
			case strings.IndexByte(`"]}`, content[0]) >= 0:
				piece = n
			case mentionsJSON(line):
				mention = n
			}
		}
		if content != "" {
			fence, _ := fenceOf(line)
			first, afterFence = false, fence != ""
		}
		_, text, _ = strings.Cut(text[end:], "\n")
	}
	switch {
	case answer.line == 0, piece > 0 && !fenced:
		return false, nil
	case member > 0:
		return false, failure(member, fault.MissingHeader, "this line is GCF without a header, and line %d has JSON; write one payload, with nothing like a member around it", answer.line)
	case mention > 0 && !fenced && answer.err == nil:
		answer.err = ambiguous(min(answer.line, mention), max(answer.line, mention))
	}
	m.JSON, m.Text, m.LinesBefore = true, header.GenericLine+answer.text, answer.line-2
	return true, answer.err
}
