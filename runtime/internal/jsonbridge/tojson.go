package jsonbridge

import (
	"bytes"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
)

// Read returns the next value of r as compact JSON, or nil if that makes r fail.
func Read(r *reader.Reader) []byte {
	buf := reader.Buffer(r)
	text, err := AppendJSON((*buf)[:0], &reader.Parser(r).Document, reader.Take(r))
	// The parser has bounded what is repeated. The rest is no more than a few times the input.
	if c := reader.Config(r); err == nil && len(text) > c.MaxOutput {
		err = c.OutputError()
	}
	if *buf = text; err != nil {
		reader.Fail(r, err)
		return nil
	}
	return bytes.Clone(text)
}

// AppendJSON appends v as compact JSON. The path of an error starts at v.
func AppendJSON(dst []byte, doc *parser.Document, v *parser.Value) ([]byte, *fault.Error) {
	switch v.Kind {
	case parser.Object:
		return appendObject(dst, doc, v)
	case parser.Array:
		return appendArray(dst, doc, v)
	case parser.Null:
		return append(dst, "null"...), nil
	case parser.Bare:
		if token, ok := doc.Number(v); ok {
			dst, err := scalar.AppendNumber(dst, token)
			if err != nil {
				doc.Locate(err, v)
			}
			return dst, err
		}
		if _, ok := doc.Bool(v); ok {
			return append(dst, doc.Token(v)...), nil
		}
		return scalar.AppendQuoted(dst, doc.Token(v)), nil
	}
	s, _ := doc.String(v)
	return scalar.AppendQuoted(dst, s), nil
}

func appendObject(dst []byte, doc *parser.Document, v *parser.Value) (_ []byte, err *fault.Error) {
	members, separator := doc.Members(v), byte('{')
	for i, name := range doc.Layouts[v.N] {
		if members[i].Kind == parser.Absent {
			continue
		}
		dst = append(scalar.AppendQuoted(append(dst, separator), name), ':')
		if dst, err = AppendJSON(dst, doc, &members[i]); err != nil {
			return dst, fault.InField(err, name)
		}
		separator = ','
	}
	if separator == '{' {
		dst = append(dst, '{')
	}
	return append(dst, '}'), nil
}

func appendArray(dst []byte, doc *parser.Document, v *parser.Value) (_ []byte, err *fault.Error) {
	elements := doc.Members(v)
	dst = append(dst, '[')
	for i := range elements {
		if i > 0 {
			dst = append(dst, ',')
		}
		if dst, err = AppendJSON(dst, doc, &elements[i]); err != nil {
			return dst, fault.InElement(err, i)
		}
	}
	return append(dst, ']'), nil
}
