package reply

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// Rewrite returns the texts of a result's blocks as they are to be sent. If structured is to be dropped
// and says more than the blocks do, the last is a new one with its value. An error is for the client, as a tool error.
func (r *Rules) Rewrite(ctx context.Context, tool string, texts []string, structured any) ([]string, error) {
	texts = slices.Clone(texts)
	if structured != nil && r.DropsStructured() {
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(structured); err != nil {
			return nil, fmt.Errorf("encoding the result: %w", err)
		}
		whole := strings.TrimSpace(text.String())
		if addsTo(texts, whole) {
			texts = append(texts, whole)
		}
	}
	var before, after int
	for i, text := range texts {
		sent, err := r.convert(ctx, tool, text)
		if err != nil {
			return nil, fmt.Errorf("encoding the result: %w", err)
		}
		texts[i] = sent
		if r.settings.OnConvert != nil {
			before, after = before+r.count([]byte(text)), after+r.count([]byte(sent))
		}
	}
	if r.settings.OnConvert != nil {
		r.settings.OnConvert(ctx, tool, before, after)
	}
	return texts, nil
}

// addsTo reports whether the JSON of structured content says something that texts do not.
func addsTo(texts []string, structured string) bool {
	if structured == "null" || structured == "{}" {
		return len(texts) == 0
	}
	return !slices.ContainsFunc(texts, func(text string) bool { return sameJSON(withoutBOM(text), structured) })
}

// withoutBOM drops the byte order mark that a handler may have read from a file or an upstream API.
func withoutBOM(text string) string { return strings.TrimPrefix(text, "\ufeff") }

// convert returns the cheaper form of a JSON object or array, and any other text as it is.
func (r *Rules) convert(ctx context.Context, tool, text string) (string, error) {
	unmarked := withoutBOM(text)
	start := strings.TrimLeft(unmarked, " \t\r\n")
	if start == "" || start[0] != '{' && start[0] != '[' {
		return text, nil
	}
	own := []byte(unmarked)
	payload, err := gcf.FromJSON(own, r.settings.Encoding...)
	if err != nil && !json.Valid(own) {
		return text, nil
	}
	if err != nil && !r.settings.JSON && r.settings.OnError != nil {
		r.settings.OnError(ctx, tool, err)
	}
	usable := err == nil && !r.settings.JSON
	if r.reduces {
		// The handler's text has all that is to be left out, so it cannot stand in for the payload.
		own, err = encodeJSON(json.RawMessage(own), r.config)
		if err != nil && !usable {
			return "", err
		}
		// Sizes say nothing of forms that are cut, so JSON must be whole, and then wins over a payload that is not.
		header, _ := gcf.Inspect(payload)
		wholeJSON := err == nil && !isCutJSON(own)
		if usable && !wholeJSON {
			return string(payload), nil
		}
		usable, text = usable && !header.Cut, string(own)
	}
	if usable && r.count(payload) < r.count(own) {
		return string(payload), nil
	}
	return text, nil
}

func (r *Rules) count(text []byte) int {
	if r.settings.SmallerBy != nil {
		return r.settings.SmallerBy(text)
	}
	return gcf.EstimateTokens(text)
}

// sameJSON reports whether a is JSON with the value of b, which is valid.
func sameJSON(a, b string) bool {
	return a == b || json.Valid([]byte(a)) && reflect.DeepEqual(decoded(a), decoded(b))
}

func decoded(valid string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(valid))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}
