package reply

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// notJSON is the value of other text, and the same as nothing.
type notJSON struct{}

// valueOf returns the value of JSON, in which no digit is lost.
func valueOf(text string) (value any) {
	text = withoutBOM(text)
	if !json.Valid([]byte(text)) {
		return notJSON{}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

// sameValue reports whether the value again says nothing that own does not.
func sameValue(own, again any) bool {
	switch own := own.(type) {
	case map[string]any:
		again, ok := again.(map[string]any)
		return ok && maps.EqualFunc(own, again, sameValue)
	case []any:
		again, ok := again.([]any)
		return ok && slices.EqualFunc(own, again, sameValue)
	case json.Number:
		again, ok := again.(json.Number)
		return ok && sameNumber(own, again)
	case notJSON:
		return false
	default:
		return own == again
	}
}

// sameNumber reports whether again is own in any spelling, or what is left of it in a float64. go-sdk
// passes structured content through those, so that 9007199254740993 comes again as 9007199254740992.
func sameNumber(own, again json.Number) bool {
	if own == again {
		return true
	}
	a, _ := own.Float64()
	b, err := again.Float64()
	rounded := strconv.FormatFloat(a, 'e', -1, 64)
	return err == nil && a == b && slices.Contains([]string{digits(string(own)), digits(rounded)}, digits(string(again)))
}

// digits returns the significant ones of a number: 125 for -0.012500e3.
func digits(number string) string {
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	return strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")
}

// sameTokens reports whether a is the valid JSON b, but for space between its tokens. That is the usual
// case, and far cheaper to see than equal values.
func sameTokens(a, b string) bool {
	if a == b {
		return true
	}
	for {
		a, b = skipSpace(a), skipSpace(b)
		if a == "" || b == "" {
			return a == b
		}
		n := tokenLen(b)
		if !strings.HasPrefix(a, b[:n]) {
			return false
		}
		a, b = a[n:], b[n:]
	}
}

func skipSpace(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\n' || text[0] == '\t' || text[0] == '\r') {
		text = text[1:]
	}
	return text
}

func isPunctuation(c byte) bool {
	return c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}'
}

// tokenLen returns the length of the first token of valid JSON.
func tokenLen(text string) (n int) {
	if text[0] != '"' {
		for n < len(text) && text[n] > ' ' && !isPunctuation(text[n]) {
			n++
		}
		return max(n, 1)
	}
	for n = 1; n < len(text) && text[n] != '"'; n++ {
		if text[n] == '\\' {
			n++
		}
	}
	return min(n+1, len(text))
}
