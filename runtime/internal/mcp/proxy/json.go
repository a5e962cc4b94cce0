package proxy

import (
	"bytes"
	"encoding/json"
	"slices"
)

// An edit returns what is sent for a JSON value: the same bytes if it has nothing to change, and nil
// for a message that is not passed on.
type edit func(value []byte) []byte

func unchanged(value []byte) []byte { return value }

// object is a JSON object whose members keep their order, and whose values keep their spelling.
type object []member

type member struct {
	name  string
	value json.RawMessage
}

// parseObject returns nil for anything but an object.
func parseObject(raw []byte) (o object) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		token, _ := decoder.Token()
		name, ok := token.(string)
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil || !ok {
			return nil
		}
		o = append(o, member{name, value})
	}
	return o
}

func (o object) index(name string) int {
	return slices.IndexFunc(o, func(m member) bool { return m.name == name })
}

func (o object) get(name string) json.RawMessage {
	if i := o.index(name); i >= 0 {
		return o[i].value
	}
	return nil
}

// has reports whether a member is there and not null.
func (o object) has(name string) bool {
	value := o.get(name)
	return value != nil && string(value) != "null"
}

// text returns "" for a member that is not a string.
func (o object) text(name string) (s string) {
	_ = json.Unmarshal(o.get(name), &s)
	return s
}

func (o object) with(name string, value []byte) object {
	i := o.index(name)
	if i < 0 {
		return append(o, member{name, value})
	}
	o[i].value = value
	return o
}

func (o object) without(name string) object {
	return slices.DeleteFunc(o, func(m member) bool { return m.name == name })
}

// editing applies change to one member of o, which was parsed from raw.
func (o object) editing(raw []byte, name string, change edit) []byte {
	own := o.get(name)
	sent := change(own)
	if bytes.Equal(sent, own) {
		return raw
	}
	return o.with(name, sent).encode()
}

func (o object) encode() []byte {
	members := make([]json.RawMessage, len(o))
	for i, m := range o {
		members[i] = slices.Concat(quote(m.name), []byte(":"), []byte(m.value))
	}
	return enclose('{', members, '}')
}

func eachElement(change edit) edit {
	return func(array []byte) []byte {
		var elements []json.RawMessage
		if json.Unmarshal(array, &elements) != nil {
			return array
		}
		changed := false
		for i, own := range elements {
			elements[i] = change(own)
			changed = changed || !bytes.Equal(elements[i], own)
		}
		if !changed {
			return array
		}
		elements = slices.DeleteFunc(elements, func(element json.RawMessage) bool { return element == nil })
		if len(elements) == 0 {
			return nil
		}
		return enclose('[', elements, ']')
	}
}

func enclose(first byte, parts []json.RawMessage, last byte) []byte {
	out := []byte{first}
	for i, part := range parts {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, part...)
	}
	return append(out, last)
}

func quote(s string) []byte {
	quoted, _ := json.Marshal(s) // no string fails
	return quoted
}
