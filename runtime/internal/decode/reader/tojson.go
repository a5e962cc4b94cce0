package reader

import (
	"bytes"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// pieceSize is how much text is written before it is charged and set aside. One buffer for all of
// it would leave several times its size as garbage while it grew.
const pieceSize = 256 << 10

// jsonPrinter writes a value as JSON.
type jsonPrinter struct {
	r      *Reader
	doc    *parser.Document
	copies int // how often each byte is charged
	pieces [][]byte
	size   int // of the pieces
}

// ToJSON returns the next value of r as compact JSON, or nil if r fails.
func ToJSON(r *Reader) []byte { return readJSON(r, 1) }

// MarshalerJSON is ToJSON for an unmarshaler, and charges for the copy that it will keep.
func MarshalerJSON(r *Reader) []byte { return readJSON(r, 2) }

func readJSON(r *Reader, copies int) []byte {
	v, buf := Take(r), Buffer(r)
	if Err(r) != nil {
		return nil
	}
	p := jsonPrinter{r: r, doc: &Parser(r).Document, copies: copies}
	text, err := p.value((*buf)[:0], v)
	if err == nil {
		err = p.charge(text)
	}
	*buf = text
	switch {
	case err != nil:
		Fail(r, err)
		return nil
	case p.pieces == nil:
		return Keep(r, memory.String(text))
	}
	return bytes.Join(append(p.pieces, text), nil)
}

func (p *jsonPrinter) charge(text []byte) *fault.Error {
	c := Config(p.r)
	if len(text) > c.MaxOutput-p.size || !p.doc.Spend(p.copies*len(text)) {
		return c.OutputError()
	}
	p.size += len(text)
	return nil
}

// value appends v. The path of an error starts at v.
func (p *jsonPrinter) value(dst []byte, v *parser.Value) (_ []byte, err *fault.Error) {
	if len(dst) >= pieceSize {
		if err := p.charge(dst); err != nil {
			return dst, err
		}
		p.pieces, dst = append(p.pieces, bytes.Clone(dst)), dst[:0]
	}
	doc := p.doc
	if err := doc.CheckUntyped(v); err != nil {
		return dst, err
	}
	switch v.Kind {
	case parser.Object:
		return p.object(dst, v)
	case parser.Array:
		return p.array(dst, v)
	case parser.Null:
		return append(dst, "null"...), nil
	case parser.Escaped:
		// The string waits in the buffer, just before the place where its JSON form is written.
		start := len(dst)
		dst = scalar.AppendUnescaped(dst, doc.Token(v))
		end := len(dst)
		dst = scalar.AppendQuoted(dst, memory.String(dst[start:]))
		return append(dst[:start], dst[end:]...), nil
	case parser.Bare:
		if token, ok := doc.Number(v); ok {
			dst, err = scalar.AppendNumber(dst, token, doc.Context())
			if err != nil {
				doc.Locate(err, v)
			}
			return dst, err
		}
		if _, ok := doc.Bool(v); ok {
			return append(dst, doc.Token(v)...), nil
		}
	}
	return scalar.AppendQuoted(dst, doc.Token(v)), nil
}

func (p *jsonPrinter) object(dst []byte, v *parser.Value) (_ []byte, err *fault.Error) {
	size := len(p.doc.Values)
	members, separator, plain := p.doc.Members(v), byte('{'), PlainNames(p.r, v)
	for i, name := range p.doc.NameLists[v.N] {
		if members[i].Kind == parser.Absent {
			continue
		}
		if plain {
			dst = append(append(append(dst, separator, '"'), name...), '"', ':')
		} else {
			dst = append(scalar.AppendQuoted(append(dst, separator), name), ':')
		}
		dst, err = p.value(dst, &members[i])
		if err != nil {
			return dst, fault.InField(err, name)
		}
		separator = ','
	}
	p.doc.Values = p.doc.Values[:size]
	if separator == '{' {
		dst = append(dst, '{')
	}
	return append(dst, '}'), nil
}

func (p *jsonPrinter) array(dst []byte, v *parser.Value) (_ []byte, err *fault.Error) {
	elements := p.doc.Members(v)
	dst = append(dst, '[')
	for i := range elements {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst, err = p.value(dst, &elements[i])
		if err != nil {
			return dst, fault.InElement(err, i)
		}
	}
	return append(dst, ']'), nil
}
