package main

import (
	"bytes"
	"encoding/json"
	"errors"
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
	text, err := readText(file, limit)
	if lines != nil {
		if *lines && errors.Is(err, errEmpty) {
			err = nil
		}
		return document{text, *lines}, err
	}
	named := slices.Contains([]string{".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(file)))
	if named && startsWith(text, "[") && json.Valid(text) {
		err = errors.New("the file is named as JSON Lines but holds one array; give -lines=false if its elements are the records, or -lines if it is one record")
	}
	return document{text, named}, err
}

func startsWith(text []byte, prefix string) bool {
	return bytes.HasPrefix(bytes.TrimLeft(text, whitespace), []byte(prefix))
}

// toGCF encodes the one value of d, or the array of its several values, and returns that JSON too.
func (d document) toGCF(opts []gcf.Option) (value, payload []byte, err error) {
	if startsWith(d.text, "GCF ") {
		return nil, nil, errors.New(`this is GCF, not JSON; "gcf decode" converts it`)
	}
	if !d.lines {
		payload, err = gcf.FromJSON(d.text, opts...)
		if failureOf(err).Code != gcf.CodeInvalidJSON || recordLen(d.text) == 0 {
			return d.text, payload, err
		}
	}
	// The bracket has a line of its own and each comma follows its record, so an error's position is the
	// file's, one line down.
	value = []byte("[\n")
	for rest := d.text; len(bytes.TrimLeft(rest, whitespace)) > 0; {
		n := recordLen(rest)
		if n == 0 {
			return nil, nil, recordError(rest, bytes.Count(d.text[:len(d.text)-len(rest)], []byte("\n")), opts)
		}
		value, rest = append(append(value, rest[:n]...), ','), rest[n:]
	}
	value = append(bytes.TrimSuffix(value, []byte(",")), ']')
	payload, err = gcf.FromJSON(value, opts...)
	failureOf(err).Line--
	return value, payload, err
}

// recordLen returns where the first value of text ends, or 0 unless it is valid and the last on its line.
// It may span lines, as in the output of jq.
func recordLen(text []byte) int {
	values := json.NewDecoder(bytes.NewReader(text))
	if values.Decode(new(json.RawMessage)) != nil {
		return 0
	}
	n := int(values.InputOffset())
	if after := bytes.TrimLeft(text[n:], " \t\r"); len(after) > 0 && after[0] != '\n' {
		return 0
	}
	return n
}

// recordError has the library say what is wrong with the first record of text, which follows so many lines.
func recordError(text []byte, linesBefore int, opts []gcf.Option) error {
	_, err := gcf.FromJSON(text, opts...)
	if err == nil {
		// encoding/json has a fixed limit on depth, which -max-depth can exceed.
		return errors.New("the last record nests too deeply for JSON Lines; put the records in an array")
	}
	failureOf(err).Line += linesBefore
	return err
}
