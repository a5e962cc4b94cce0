package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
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
	t.data, err = readFile(file, limit)
	if err != nil {
		return t, err
	}
	if bytes.HasPrefix(t.data, []byte("\x1f\x8b")) {
		return t, errors.New("the file is compressed with gzip; unpack it first")
	}
	if i := slices.IndexFunc(wideEncodings, func(e wideEncoding) bool { return e.starts(t.data) }); i >= 0 {
		t, err = wideEncodings[i].decode(t.data)
		if err != nil {
			return t, err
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
	encoding.Encoding
}

// The wider ones come first, because a unit of UTF-32LE starts with the same unit of UTF-16LE.
var wideEncodings = []wideEncoding{
	{"UTF-32LE", 4, utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"UTF-32BE", 4, utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"UTF-16LE", 2, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"UTF-16BE", 2, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// starts reports whether data is in this encoding. JSON and GCF begin with an ASCII character, so
// without a byte order mark its zero bytes tell.
func (e wideEncoding) starts(data []byte) bool {
	unit, _ := e.NewDecoder().Bytes(data[:min(len(data), e.width)])
	first, _ := utf8.DecodeRune(unit)
	return first == byteOrderMark || first >= '\t' && first < utf8.RuneSelf
}

func (e wideEncoding) decode(data []byte) (text, error) {
	// The decoder never fails. It writes U+FFFD for damage, which therefore does not encode back.
	decoded, _ := e.NewDecoder().Bytes(data)
	t := text{data: bytes.TrimPrefix(decoded, []byte(string(byteOrderMark))), changes: []string{"the file is " + e.name + ", not UTF-8"}}
	again, _ := e.NewEncoder().Bytes(decoded)
	if bytes.Equal(again, data) {
		return t, nil
	}
	rest := data
	for len(rest) >= e.width && bytes.HasPrefix(again, rest[:e.width]) {
		rest, again = rest[e.width:], again[e.width:]
	}
	intact, _ := e.NewDecoder().Bytes(data[:len(data)-len(rest)])
	t.data = bytes.TrimPrefix(intact, []byte(string(byteOrderMark)))
	at := positionAt(t.data, len(t.data))
	if len(rest) >= 4 { // the longest character
		unit := rest[:e.width]
		if strings.HasSuffix(e.name, "LE") {
			slices.Reverse(unit)
		}
		return t, &problem{position: at, message: fmt.Sprintf("the file is %s, in which 0x%04X is not a character", e.name, new(big.Int).SetBytes(unit))}
	}
	t.data = utf8.AppendRune(t.data, utf8.RuneError)
	t.cut = &problem{position: at, message: "the file is " + e.name + ", and ends inside a character"}
	return t, nil
}
