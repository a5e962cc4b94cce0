package govalue

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// restCoder is for a struct with a field that holds "the rest": the members that no other field
// has. The field is a map or a json.RawMessage, tagged json:",embed". Its members are written last.
type restCoder struct {
	*structCoder
	rest    location // of the map or the raw JSON
	element *Coder   // nil for raw JSON
}

func isRest(f fields.Field) bool { return f.Name == "" }

func (b builder) restCoder(fixed *structCoder, rest location) (encoder, decoder) {
	c := &restCoder{structCoder: fixed, rest: rest}
	c.shape.HasRest = true
	if rest.typ.Kind() == reflect.Pointer {
		c.rest = rest.target()
	}
	if c.rest.typ.Kind() == reflect.Map {
		c.element = b.coder(c.rest.typ.Elem())
	}
	return c.encode, c.decode
}

func (c *restCoder) encode(w *record.Writer, p memory.Address) {
	if !record.BeginMembers(w) {
		return
	}
	omits := c.written.Key == "" || !w.KeepEmpty()
	for i, m := range c.members {
		if at := m.find(p); at != nil && (m.omit == nil || !omits || !m.omit(at)) {
			record.Key(w, c.shape.Names[i])
			m.Encode(w, at)
		}
	}
	switch at := c.rest.find(p); {
	case at == nil:
	case c.element == nil:
		encodeRawMembers(w, *memory.As[[]byte](at))
	default:
		for _, key := range sortedKeys(valueAt(c.rest.typ, at)) {
			record.Key(w, key.String())
			c.element.Encode(w, addressOf(valueAt(c.rest.typ, at).MapIndex(key)))
		}
	}
	record.EndMembers(w)
}

// encodeRawMembers adds the members of a JSON object to the one that w has open.
func encodeRawMembers(w *record.Writer, raw []byte) {
	dec := json.NewDecoder(bytes.NewReader(raw))
	if first, _ := dec.Token(); len(raw) > 0 && (first != json.Delim('{') || !json.Valid(raw)) {
		record.Key(w, "")
		record.Fail(w, fault.New(fault.InvalidJSON, "an embedded json.RawMessage must hold one JSON object"))
		return
	}
	// The text is valid or empty, so reading it cannot fail.
	for dec.More() {
		var value json.RawMessage
		name, _ := dec.Token()
		_ = dec.Decode(&value)
		record.Key(w, name.(string))
		record.WriteJSON(w, value)
	}
}

// decode opens the object twice: for the other fields, and then for the members that they have left.
func (c *restCoder) decode(r *reader.Reader, p memory.Address) {
	c.structCoder.decode(r, p)
	reader.Untake(r)
	given, _, ok := reader.Members(r, "a struct")
	if !ok {
		return
	}
	for _, name := range given {
		switch {
		case !r.Present():
		case names.Find(&c.shape, name) >= 0:
			reader.Take(r)
		case c.element == nil:
			decodeRawMember(r, name, memory.As[json.RawMessage](c.rest.reach(p)))
		default:
			c.decodeEntry(r, name, valueAt(c.rest.typ, c.rest.reach(p)))
		}
	}
	r.End()
}

// decodeEntry merges into the value that m has under the name, unlike the decoder of a whole map.
func (c *restCoder) decodeEntry(r *reader.Reader, name string, m reflect.Value) {
	if m.IsNil() {
		m.Set(reflect.MakeMap(m.Type()))
	}
	key, value := reflect.ValueOf(name).Convert(m.Type().Key()), reflect.New(m.Type().Elem())
	if old := m.MapIndex(key); old.IsValid() {
		value.Elem().Set(old)
	}
	c.element.Decode(r, value.UnsafePointer())
	m.SetMapIndex(key, value.Elem())
}

// decodeRawMember has encoding/json add the next value to the object in *raw.
func decodeRawMember(r *reader.Reader, name string, raw *json.RawMessage) {
	holder := struct {
		Rest *json.RawMessage `json:",embed"` // only Go 1.27 gets here, and has the option
	}{raw}
	if json.Unmarshal(objectOf(name, reader.MarshalerJSON(r)), &holder) != nil {
		reader.Fail(r, fault.New(fault.TypeMismatch, "cannot add a member to an embedded json.RawMessage that holds no object"))
	}
}
