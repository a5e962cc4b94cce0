package mcpwire

import (
	"encoding/json"
	"strings"
)

// Marshal returns the JSON of v, or "" if it has none.
func Marshal(v any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // it writes nothing then
	return strings.TrimSuffix(text.String(), "\n")
}

// valueOf returns the value of JSON, in which no digit is lost, and nil for any other text.
func valueOf(text string) (value any) {
	text = strings.TrimPrefix(text, bom)
	if json.Valid([]byte(text)) {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		_ = decoder.Decode(&value)
	}
	return value
}

// firstContainer returns the object or array with which a text starts, or "" if it starts with neither. If that
// is never closed, it takes the rest of the text. Only brackets and quotes count, so it may be malformed or of any depth.
func firstContainer(text string) (_ string, closed bool) {
	if text == "" || text[0] != '{' && text[0] != '[' {
		return "", false
	}
	for i, depth := 0, 0; i < len(text); i += tokenLen(text[i:]) {
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return text[:i+1], true
		}
	}
	return text, false
}

// bom is the byte order mark, which a handler may have read from an upstream API.
const bom = "\ufeff"

// trimmed returns a text without what may stand around JSON.
func trimmed(text string) string { return strings.Trim(strings.TrimPrefix(text, bom), " \t\r\n") }

// minify returns a text that may be a JSON object or array without the space between its tokens, and ""
// for most others. It also reports whether a serializer may have written that space. One of those either
// breaks no line, or puts each member on a line of its own, indented by its depth. People do neither for long.
func minify(text string) (_ string, regular bool) {
	text = trimmed(text)
	if text == "" || text[0] != '{' && text[0] != '[' {
		return "", false
	}
	first := text[1 : 1+spaceLen(text[1:])]
	newline := first[:strings.LastIndexByte(first, '\n')+1]
	var sent strings.Builder
	regular, depth, copied := true, 0, 0
	for i := 0; ; {
		last := text[i]
		if i += tokenLen(text[i:]); i == len(text) {
			break
		}
		space := text[i : i+spaceLen(text[i:])]
		if space != "" {
			sent.Grow(len(text) - copied)
			sent.WriteString(text[copied:i])
			i, copied = i+len(space), i+len(space)
		}
		opens, closes := last == '{' || last == '[', text[i] == '}' || text[i] == ']'
		if opens {
			depth++
		}
		if closes {
			depth--
		}
		switch {
		case opens && closes: // serializers differ on what is empty
		case newline != "" && (opens || closes || last == ','):
			indent, broken := strings.CutPrefix(strings.TrimPrefix(space, " "), newline) // Python 2 ends a line in ", "
			regular = regular && broken && len(indent) == depth*(len(first)-len(newline))
		case last == ':' || last == ',':
			regular = regular && (space == "" || space == " ")
		case space != "" && !opens && !closes && text[i] != ':' && text[i] != ',':
			return "", false // to join two values would make JSON of what is none
		default:
			regular = regular && space == ""
		}
	}
	if copied == 0 {
		return text, regular
	}
	sent.WriteString(text[copied:])
	// Jackson and Swift put a space on both sides of a colon, and break lines in ways of their own.
	return sent.String(), regular || strings.Contains(text[:min(len(text), 200)], `" : `)
}

// tokenLen returns the length of the first token of a text, in which a number or a word counts as one.
func tokenLen(text string) (n int) {
	if text[0] != '"' {
		for n < len(text) && text[n] > ' ' && !isPunctuation(text[n]) {
			n++
		}
		return max(n, 1)
	}
	for n = 1; ; n++ {
		quote := strings.IndexByte(text[n:], '"')
		if quote < 0 {
			return len(text)
		}
		// An odd number of backslashes escapes the quote.
		if n += quote; text[n-1] != '\\' || (n-len(strings.TrimRight(text[:n], `\`)))%2 == 0 {
			return n + 1
		}
	}
}

func isPunctuation(c byte) bool {
	return c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}'
}

func spaceLen(text string) (n int) {
	for n < len(text) && (text[n] == ' ' || text[n] == '\n' || text[n] == '\t' || text[n] == '\r') {
		n++
	}
	return n
}
