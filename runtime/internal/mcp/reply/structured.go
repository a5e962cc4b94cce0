package reply

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// dropped returns the JSON of structured content that is to be dropped, or "" if there is none or the blocks
// say all that it does.
func (r *Rules) dropped(structured any, blocks []Block) (string, error) {
	if structured == nil || !r.DropsStructured() {
		return "", nil
	}
	whole, isRaw := structured.(json.RawMessage)
	if !isRaw {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(structured); err != nil {
			return "", err
		}
		whole = text.Bytes()
	}
	if text := strings.TrimSpace(string(whole)); addsTo(blocks, text) {
		return text, nil
	}
	return "", nil
}

// addsTo reports whether the JSON of structured content says something that blocks do not.
func addsTo(blocks []Block, structured string) bool {
	if len(blocks) == 0 {
		return true
	}
	texts := Texts(blocks, Block.Text)
	if slices.ContainsFunc(texts, func(text string) bool { return sameTokens(withoutBOM(text), structured) }) {
		return false
	}
	value := valueOf(structured)
	if isBlank(value) {
		return false
	}
	forms := []any{value}
	// Structured content has to be an object, so servers wrap any other value as its one member. A number or
	// a boolean may mean nothing without that name, unless it is the one that SDKs choose.
	if wrapper, _ := value.(map[string]any); len(wrapper) == 1 {
		for name, member := range wrapper {
			_, isNumber := member.(json.Number)
			if _, isBool := member.(bool); !isNumber && !isBool || name == "result" {
				forms = append(forms, member)
			}
		}
	}
	return !slices.ContainsFunc(forms, func(form any) bool { return isInTexts(form, texts) || isInBlocks(form, blocks) })
}

// isBlank reports whether a value has only null members, as may the one that go-sdk makes of a nil pointer.
// An object among them is not blank, since its keys may be data: a set is {"ada":{},"bob":{}}.
func isBlank(value any) bool {
	members, isObject := value.(map[string]any)
	for _, member := range members {
		if member != nil {
			return false
		}
	}
	return isObject || value == nil
}

// isInTexts reports whether a value is that of one text, or a list with one text for each element.
func isInTexts(value any, texts []string) bool {
	says := func(text string, value any) bool {
		// A decoded string has U+FFFD for each byte that is not UTF-8, as the runes of a text do.
		s, isString := value.(string)
		return isString && (s == text || s == string([]rune(text))) || sameValue(valueOf(text), value)
	}
	elements, _ := value.([]any)
	return slices.ContainsFunc(texts, func(text string) bool { return says(text, value) }) ||
		len(texts) > 0 && slices.EqualFunc(texts, elements, says)
}

// isInBlocks reports whether a value is one of the blocks themselves, or a list of some of them in order.
func isInBlocks(value any, blocks []Block) bool {
	elements, isList := value.([]any)
	if !isList {
		elements = []any{value}
	}
	for _, element := range elements {
		again, _ := element.(map[string]any)
		if again["type"] == nil {
			return false
		}
		again = withoutNulls(maps.Clone(again))
		at := slices.IndexFunc(blocks, func(b Block) bool { return sameValue(b.members(), again) })
		if at < 0 {
			return false
		}
		blocks = blocks[at+1:]
	}
	return len(elements) > 0
}
