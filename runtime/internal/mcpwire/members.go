package mcpwire

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Member is the text of one member of a JSON object, or of one element of an array, which has no key.
type Member struct {
	Key   string // in quotes
	Value string
}

// MarshalJSON returns the value.
func (m Member) MarshalJSON() ([]byte, error) { return []byte(m.Value), nil }

func (m Member) name() string { return unquote(m.Key) }

// unquote returns "" for JSON that is no string.
func unquote(value string) string {
	if !strings.HasPrefix(value, `"`) {
		return ""
	}
	if n, _, err := scalar.ScanQuoted(value, false); err == nil {
		return scalar.Unescape(value[1 : n-1])
	}
	s, _ := valueOf(value).(string) // unlike GCF, JSON allows half a surrogate pair
	return s
}

// Members are those of a container. They keep their order and their spelling, which decoding would lose.
type Members []Member

// Split returns the members of valid JSON, and none for a scalar.
func Split(text string) (all Members) {
	if text == "" || text[0] != '{' && text[0] != '[' {
		return nil
	}
	key, start, depth := "", 1, 0
	for i := 1; i < len(text); i += tokenLen(text[i:]) {
		switch c := text[i]; {
		case c == '{' || c == '[':
			depth++
		case depth > 0 && (c == '}' || c == ']'):
			depth--
		case depth == 0 && isPunctuation(c):
			if before := strings.TrimSpace(text[start:i]); c == ':' {
				key = before
			} else if before != "" {
				all = append(all, Member{key, before})
			}
			start = i + 1
		}
	}
	return all
}

// Get returns the value of a member, or "" if that is absent or null.
func (all Members) Get(name string) string {
	for _, m := range slices.Backward(all) {
		if m.name() == name && m.Value != "null" {
			return m.Value
		}
	}
	return ""
}

// Text returns the value of a member that is a string, or else "".
func (all Members) Text(name string) string { return unquote(all.Get(name)) }

// With returns a copy in which a member has the given value, or is left out if that is "".
func (all Members) With(name, value string) Members {
	named := func(m Member) bool { return m.name() == name }
	at, others := slices.IndexFunc(all, named), slices.DeleteFunc(slices.Clone(all), named)
	if value == "" {
		return others
	}
	if at < 0 {
		at = len(others)
	}
	return slices.Insert(others, at, Member{Marshal(name), value})
}

// Object returns the JSON of an object with these members.
func (all Members) Object() string { return all.within("{}") }

// Array returns the JSON of an array with these elements.
func (all Members) Array() string { return all.within("[]") }

// within puts the members between the brackets of a container.
func (all Members) within(container string) string {
	return container[:1] + join(all, ",", func(m Member) string {
		if m.Key == "" {
			return m.Value
		}
		return m.Key + ":" + m.Value
	}) + container[len(container)-1:]
}

// An edit returns what is sent for a JSON value: the same text if it has nothing to change.
type edit func(value string) string

// editMember applies change to one member of an object, if it has that.
func editMember(object, name string, change edit) string {
	members := Split(object)
	if own := members.Get(name); own != "" {
		if sent := change(own); sent != own {
			return members.With(name, sent).Object()
		}
	}
	return object
}

// editElements applies change to each element of an array, and drops one for which that returns "".
func editElements(array string, change edit) string {
	own := Split(array)
	var sent Members
	for _, element := range own {
		if element.Value = change(element.Value); element.Value != "" {
			sent = append(sent, element)
		}
	}
	if array[0] != '[' || slices.Equal(sent, own) {
		return array
	}
	return sent.Array()
}

func join[T any](all []T, separator string, text func(T) string) string {
	texts := make([]string, len(all))
	for i, one := range all {
		texts[i] = text(one)
	}
	return strings.Join(texts, separator)
}
