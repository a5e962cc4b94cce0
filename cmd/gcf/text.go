package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	byteOrderMark = '\uFEFF'
	whitespace    = " \t\r\n"
)

// text is a file's content in UTF-8, with line feeds. Every character keeps its line and column.
type text struct {
	data []byte
	// changes names each way in which the file was saved otherwise.
	changes []string
	// cut is set if the file ends inside a character, for which data has U+FFFD.
	cut error
}

// readText converts what the library only refuses: wide encodings, and lines that end in a carriage
// return. It leaves bytes that are not UTF-8, and the byte order mark of UTF-8, to the caller.
func readText(file string, limit int) (t text, err error) {
	if t.data, err = readFile(file, limit); err != nil {
		return t, err
	}
	if bytes.HasPrefix(t.data, []byte("\x1f\x8b")) {
		return t, errors.New("the file is compressed with gzip; unpack it first")
	}
	for _, e := range wideEncodings {
		if e.starts(t.data) {
			if t, err = e.decode(t.data); err != nil {
				return t, err
			}
			break
		}
	}
	if len(bytes.TrimLeft(t.data, whitespace+string(byteOrderMark))) == 0 {
		return t, errEmpty
	}
	// Neither format allows a raw carriage return in a string, so these can only end lines.
	if first, _, _ := bytes.Cut(t.data, []byte("\n")); bytes.ContainsRune(bytes.TrimRight(first, whitespace), '\r') {
		t.data = bytes.ReplaceAll(bytes.ReplaceAll(t.data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
		t.changes = append(t.changes, "the lines end in carriage returns, not line feeds")
	}
	return t, nil
}

var errEmpty = errors.New("the input is empty")

// wideEncoding is a form of Unicode whose code units have several bytes.
type wideEncoding struct {
	name  string
	width int
	order binary.ByteOrder
}

// The wider ones come first, because a unit of UTF-32LE starts with the same unit of UTF-16LE.
var wideEncodings = []wideEncoding{
	{"UTF-32LE", 4, binary.LittleEndian},
	{"UTF-32BE", 4, binary.BigEndian},
	{"UTF-16LE", 2, binary.LittleEndian},
	{"UTF-16BE", 2, binary.BigEndian},
}

func (e wideEncoding) unit(data []byte) rune {
	if e.width == 2 {
		return rune(e.order.Uint16(data))
	}
	return rune(e.order.Uint32(data))
}

// starts reports whether data is in this encoding. JSON and GCF begin with an ASCII character, so
// without a byte order mark its zero bytes tell.
func (e wideEncoding) starts(data []byte) bool {
	if len(data) < e.width {
		return false
	}
	first := e.unit(data)
	return first == byteOrderMark || first >= '\t' && first <= unicode.MaxASCII
}

func (e wideEncoding) decode(data []byte) (text, error) {
	t := text{data: make([]byte, 0, len(data)/e.width), changes: []string{"the file is " + e.name + ", not UTF-8"}}
	fail := func(format string, args ...any) error {
		return &problem{position: positionAt(t.data, len(t.data)), message: fmt.Sprintf(format, args...)}
	}
	if e.unit(data) == byteOrderMark {
		data = data[e.width:]
	}
	for len(data) >= e.width {
		r, size := e.unit(data), e.width
		if e.width == 2 && utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			if pair := utf16.DecodeRune(r, e.unit(data[2:])); pair != unicode.ReplacementChar {
				r, size = pair, 4
			}
		}
		if !utf8.ValidRune(r) {
			return t, fail("the file is %s, in which 0x%04X is not a character", e.name, uint32(r))
		}
		t.data, data = utf8.AppendRune(t.data, r), data[size:]
	}
	if len(data) > 0 {
		t.cut = fail("the file is %s, and ends inside a character", e.name)
		t.data = utf8.AppendRune(t.data, unicode.ReplacementChar)
	}
	return t, nil
}
