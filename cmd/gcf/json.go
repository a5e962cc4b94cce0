package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// document is the text of a JSON or JSON Lines file.
type document struct {
	text []byte
	// lines says that it is JSON Lines, however few values it has.
	lines bool
}

// readDocument goes by the file's extension if lines is nil.
func readDocument(file string, lines *bool, limit int) (document, error) {
	t, err := readText(file, limit)
	d := document{text: bytes.TrimLeft(t.data, string(byteOrderMark))}
	if lines != nil {
		d.lines = *lines
		if d.lines && errors.Is(err, errEmpty) {
			err = nil
		}
		return d, cmp.Or(err, t.cut)
	}
	d.lines = slices.Contains([]string{".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(file)))
	if value := bytes.TrimLeft(d.text, whitespace); err == nil && d.lines && bytes.HasPrefix(value, []byte("[")) && json.Valid(value) {
		err = &problem{
			position: positionAt(d.text, len(d.text)-len(value)),
			message:  "the file is named as JSON Lines but holds one array; give -lines=false if its elements are the records, or -lines if it is one record",
		}
	}
	return d, cmp.Or(err, t.cut)
}

// toGCF encodes the one value of d, or the array of its several values, and returns that JSON too.
func (d document) toGCF(opts []gcf.Option) (value, payload []byte, _ error) {
	if d.lines {
		return fromLines(d.text, opts)
	}
	payload, err := gcf.FromJSON(d.text, opts...)
	if err == nil {
		return d.text, payload, nil
	}
	if _, whole := recordLen(d.text); whole && codeOf(err) == gcf.CodeInvalidJSON {
		return fromLines(d.text, opts)
	}
	return nil, nil, explainJSON(err, d.text)
}

// fromLines joins the records into an array. The bracket has a line of its own and each comma
// follows its record, so that an error's position is the file's, one line down.
func fromLines(text []byte, opts []gcf.Option) (array, payload []byte, _ error) {
	array = append(make([]byte, 0, len(text)+len(text)/16+3), "[\n"...)
	for rest, first := text, true; ; first = false {
		// Files that were joined with cat bring their byte order marks along.
		record := bytes.TrimLeft(rest, whitespace+string(byteOrderMark))
		if len(record) == 0 {
			break
		}
		n, whole := recordLen(record)
		if !whole {
			return nil, nil, recordError(text, len(text)-len(record), opts)
		}
		if !first {
			array = append(array, ',')
		}
		array = append(array, bytes.ReplaceAll(rest[:len(rest)-len(record)], []byte(string(byteOrderMark)), []byte(" "))...)
		array, rest = append(array, record[:n]...), record[n:]
	}
	array = append(array, ']')
	payload, err := gcf.FromJSON(array, opts...)
	if err != nil {
		p := problemOf(err)
		p.line = max(p.line-1, 0)
		return nil, nil, p
	}
	return array, payload, nil
}

// recordLen returns where the first value of text ends, if it is valid and the last on its line.
// It may span lines, as in the output of jq.
func recordLen(text []byte) (n int, whole bool) {
	if line, _, _ := bytes.Cut(text, []byte("\n")); json.Valid(line) {
		return len(line), true
	}
	values := json.NewDecoder(bytes.NewReader(text))
	if values.Decode(new(json.RawMessage)) != nil {
		return 0, false
	}
	n = int(values.InputOffset())
	after := bytes.TrimLeft(text[n:], " \t\r")
	return n, len(after) == 0 || after[0] == '\n'
}

// recordError has the library say what is wrong with the record at an offset.
func recordError(text []byte, offset int, opts []gcf.Option) error {
	start, record := positionAt(text, offset), text[offset:]
	_, err := gcf.FromJSON(record, opts...)
	if err == nil {
		// encoding/json has a fixed limit on depth, which -max-depth can exceed.
		return &problem{position: start, message: "the record nests too deeply for JSON Lines; put the records in an array"}
	}
	p := explainJSON(err, record)
	switch p.line {
	case 0:
		p.position = start
	case 1:
		p.position = position{start.line, start.column + p.column - 1}
	default:
		p.line += start.line - 1
		p.message += fmt.Sprintf(", in the record that starts on line %d", start.line)
	}
	return p
}

// explainJSON names the cause, where a syntax error is one of the common dialects of JSON.
func explainJSON(err error, text []byte) *problem {
	p := problemOf(err)
	if p.code != gcf.CodeInvalidJSON {
		return p
	}
	at := p.offsetIn(text)
	before := bytes.TrimRight(text[:at], whitespace)
	next := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(s string) bool { return bytes.HasPrefix(text[at:], []byte(s)) })
	}
	switch {
	case len(before) == 0 && next("GCF "):
		p.message = `this is GCF, not JSON; "gcf decode" converts it`
	case next("//", "/*", "#"):
		p.message += "; JSON has no comments"
	case next("]", "}") && bytes.HasSuffix(before, []byte(",")):
		p.message += "; JSON allows no comma before a closing bracket"
	case next("'", "“", "”", "‘"):
		p.message += "; JSON strings take straight double quotes"
	case next("NaN", "Infinity", "-Infinity"):
		p.message += "; neither JSON nor GCF has NaN or infinities, so write null or a string"
	case next("True", "False", "None"):
		p.message += "; JSON spells these true, false and null"
	case next("```"):
		p.message += "; remove the Markdown fence"
	case next(",") && json.Valid(before):
		p.message += "; JSON Lines has no commas between records"
	}
	return p
}
