package reader

import (
	"bytes"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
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
	config *config.Config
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
	v := Take(r)
	if r.err != nil {
		return nil
	}
	p := jsonPrinter{config: r.config, doc: &r.doc.Document, copies: copies}
	text, err := p.value(r.text[:0], v)
	if err == nil {
		err = p.charge(text)
	}
	r.text = text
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
	if len(text) > p.config.MaxOutput-p.size || !p.doc.Spend(p.copies*len(text)) {
		return p.config.OutputError()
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
		return p.container(dst, v, p.doc.NameLists[v.N], "{}")
	case parser.Array:
		return p.container(dst, v, nil, "[]")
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
			return doc.AppendNumber(dst, token, v)
		}
		if _, ok := doc.Bool(v); ok {
			return append(dst, doc.Token(v)...), nil
		}
	}
	return scalar.AppendQuoted(dst, doc.Token(v)), nil
}

// container appends an object with the given names, or without any an array, between its brackets.
func (p *jsonPrinter) container(dst []byte, v *parser.Value, list *parser.NameList, brackets string) (_ []byte, err *fault.Error) {
	size, separator := len(p.doc.Values), brackets[0]
	members := p.doc.Members(v)
	for i := range members {
		switch {
		case members[i].Kind == parser.Absent:
			continue
		case list == nil:
			dst = append(dst, separator)
		case list.Plain:
			dst = append(append(append(dst, separator, '"'), list.Names[i]...), '"', ':')
		default:
			dst = append(scalar.AppendQuoted(append(dst, separator), list.Names[i]), ':')
		}
		dst, err = p.value(dst, &members[i])
		if err != nil {
			return dst, p.doc.InMember(err, v, i)
		}
		separator = ','
	}
	p.doc.Values = p.doc.Values[:size]
	if separator != ',' {
		dst = append(dst, separator)
	}
	return append(dst, brackets[1]), nil
}
