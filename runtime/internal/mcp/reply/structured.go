package reply

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// withStructured returns texts, and the JSON of structured content that is to be dropped if it says more than they do.
func (r *Rules) withStructured(texts []string, structured any) ([]string, error) {
	if structured == nil || !r.DropsStructured() {
		return texts, nil
	}
	whole, isRaw := structured.(json.RawMessage)
	if !isRaw {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(structured); err != nil {
			return nil, err
		}
		whole = text.Bytes()
	}
	if text := strings.TrimSpace(string(whole)); addsTo(texts, text) {
		texts = append(slices.Clip(texts), text)
	}
	return texts, nil
}

// addsTo reports whether the JSON of structured content says something that texts do not.
func addsTo(texts []string, structured string) bool {
	if structured == "" || structured == "null" || structured == "{}" {
		return len(texts) == 0
	}
	if slices.ContainsFunc(texts, func(text string) bool { return sameTokens(withoutBOM(text), structured) }) {
		return false
	}
	value := valueOf(structured)
	says := func(text string, value any) bool { return value == text || reflect.DeepEqual(valueOf(text), value) }
	// Where structured content must be an object, SDKs wrap any other value as its member "result". They
	// give a list one block, or one for each element.
	if wrapper, ok := value.(map[string]any); ok && len(wrapper) == 1 && wrapper["result"] != nil {
		elements, _ := wrapper["result"].([]any)
		if len(texts) == 1 && says(texts[0], wrapper["result"]) || len(texts) > 0 && slices.EqualFunc(texts, elements, says) {
			return false
		}
	}
	return !slices.ContainsFunc(texts, func(text string) bool { return says(text, value) })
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

// valueOf returns the value of JSON, in which 1.0 equals 1 and no digit is lost. Other text equals nothing.
func valueOf(text string) (value any) {
	data := []byte(withoutBOM(text))
	if payload, err := gcf.FromJSON(data, gcf.Compact()); err == nil {
		data, _ = gcf.ToJSON(payload)
	}
	if !json.Valid(data) {
		return func() {}
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}
