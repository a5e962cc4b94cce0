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
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// restCoder is for a struct with a field that holds "the rest": the members that no other field
// has. The field is a map or a json.RawMessage, tagged json:",embed". Its members are written last.
type restCoder struct {
	*structCoder
	rest    location
	typ     reflect.Type // of the field, or of what it points to
	element *coder       // nil for raw JSON
	// plain marks the members that are structs without methods. Null does nothing to one, but it would
	// take itself for the value of a map, which must have its required members.
	plain []bool
}

func (b builder) restCoder(t reflect.Type, fixed *structCoder, named []fields.Field, index []int) coder {
	c := &restCoder{structCoder: fixed}
	for _, f := range named {
		typ := t.FieldByIndex(f.Index).Type
		c.plain = append(c.plain, typ.Kind() == reflect.Struct && ownMethod(typ) == "")
	}
	c.rest, c.typ = locate(t, index)
	if c.typ.Kind() == reflect.Pointer {
		c.typ = c.typ.Elem()
		c.rest = location{through: append(c.rest.through, embedded{c.rest.offset, c.typ})}
	}
	if c.typ.Kind() == reflect.Map {
		c.element = b.coder(c.typ.Elem())
	}
	return coder{c.encode, c.decode}
}

func (c *restCoder) encode(w *record.Writer, p memory.Address) {
	if !record.BeginMembers(w) {
		return
	}
	omits := !c.keyed || !w.KeepEmpty()
	for i, m := range c.members {
		if at := m.find(p); at != nil && (m.omit == nil || !omits || !m.omit(at)) {
			record.Key(w, c.shape.Names[i])
			m.encode(w, at)
		}
	}
	switch at := c.rest.find(p); {
	case at == nil:
	case c.element == nil:
		encodeRawMembers(w, *memory.As[[]byte](at))
	default:
		for _, key := range sortedKeys(valueAt(c.typ, at)) {
			record.Key(w, key.String())
			c.element.encode(w, addressOf(valueAt(c.typ, at).MapIndex(key)))
		}
	}
	record.EndMembers(w)
}

func encodeRawMembers(w *record.Writer, raw []byte) {
	if len(raw) == 0 {
		return
	}
	dec := json.NewDecoder(bytes.NewReader(raw))
	if first, _ := dec.Token(); first != json.Delim('{') || !json.Valid(raw) {
		record.Key(w, "")
		record.Fail(w, fault.New(fault.InvalidJSON, "an embedded json.RawMessage must hold one JSON object"))
		return
	}
	// The text is valid, so reading it cannot fail.
	for dec.More() {
		var value json.RawMessage
		name, _ := dec.Token()
		_ = dec.Decode(&value)
		record.Key(w, name.(string))
		record.WriteJSON(w, value)
	}
}

func (c *restCoder) decode(r *reader.Reader, p memory.Address) {
	given, _, ok := reader.Members(r, "a struct")
	switch {
	case c.shape.Required == nil:
	case ok:
		reader.RequireAmong(r, &c.shape, given)
	default:
		reader.RequireOfNull(r, &c.shape)
	}
	if !ok {
		return
	}
	for _, name := range given {
		switch i := names.Find(&c.shape, name); {
		case !r.Present():
		case i >= 0 && c.plain[i] && reader.Null(r):
			c.members[i].reach(p)
		case i >= 0:
			c.members[i].decode(r, c.members[i].reach(p))
		case c.element == nil:
			decodeRawMember(r, name, memory.As[[]byte](c.rest.reach(p)))
		default:
			c.decodeEntry(r, name, valueAt(c.typ, c.rest.reach(p)))
		}
	}
	r.End()
}

// decodeEntry merges into the value that m has under the name, unlike the decoder of a whole map.
func (c *restCoder) decodeEntry(r *reader.Reader, name string, m reflect.Value) {
	if m.IsNil() {
		m.Set(reflect.MakeMap(c.typ))
	}
	key, value := reflect.ValueOf(name).Convert(c.typ.Key()), reflect.New(c.typ.Elem())
	if old := m.MapIndex(key); old.IsValid() {
		value.Elem().Set(old)
	}
	c.element.decode(r, value.UnsafePointer())
	m.SetMapIndex(key, value.Elem())
}

// decodeRawMember adds the next value to the JSON object in *raw.
func decodeRawMember(r *reader.Reader, name string, raw *[]byte) {
	value := reader.MarshalerJSON(r)
	text, closed := bytes.CutSuffix(bytes.TrimRight(*raw, " \t\r\n"), []byte("}"))
	text = bytes.TrimRight(text, " \t\r\n")
	switch {
	case reader.Err(r) != nil:
		return
	case len(*raw) == 0:
		text = append(text, '{')
	case !closed:
		reader.Fail(r, fault.New(fault.TypeMismatch, "cannot add a member to an embedded json.RawMessage that holds no object"))
		return
	case !bytes.HasSuffix(text, []byte("{")):
		text = append(text, ',')
	}
	text = append(scalar.AppendQuoted(text, name), ':')
	*raw = append(append(text, value...), '}')
}
