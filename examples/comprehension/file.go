package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// fileExam returns up to n questions about a JSON file.
func fileExam(name string, seed uint64, n int) (exam, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return exam{}, err
	}
	e, err := jsonExam(data, seed, n)
	if err != nil {
		return exam{}, inFile(name, err)
	}
	e.file = name
	return e, nil
}

// inFile leaves out the remedy of a gcf.Error, which is for a Go programmer.
func inFile(name string, err error) error {
	fault, ok := errors.AsType[*gcf.Error](err)
	if !ok || fault.Line == 0 {
		return fmt.Errorf("%s: %w", name, err)
	}
	advice := ""
	if fault.Code == gcf.CodeInvalidJSON {
		advice = "; give one JSON value, in UTF-8 or in UTF-16 with a byte order mark"
	}
	return fmt.Errorf("%s:%d:%d: %s%s", name, fault.Line, fault.Column, fault.Problem, advice)
}

func jsonExam(data []byte, seed uint64, n int) (exam, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return exam{}, err
	}
	compact, err := gcf.FromJSON(data, gcf.Compact())
	if err != nil {
		return exam{}, err
	}
	dense, errDense := gcf.FromJSON(data, gcf.Dense())
	refs, errRefs := gcf.FromJSON(data, gcf.References())
	// The file's own indentation and escapes, such as \/ and \u00e9, would count against JSON.
	asJSON, errJSON := gcf.ToJSON(compact)
	// The true answers come from the file, and so owe nothing to the encoders.
	value, errValue := decodeJSON(data)
	if err := errors.Join(errDense, errRefs, errJSON, errValue); err != nil {
		return exam{}, err
	}
	written, err := unexpanded(refs)
	if err != nil {
		return exam{}, err
	}
	questions := choose(lookups(value, written), seed, n)
	if len(questions) == 0 {
		return exam{}, fmt.Errorf("there is nothing to ask about: no list, and no member with a value of one line and at most %d characters", longestAnswer)
	}
	return exam{
		subject: "A tool returned this data:",
		formats: []format{
			{"json", bytes.TrimSpace(asJSON)}, {"compact", bytes.TrimSpace(compact)},
			{"dense", bytes.TrimSpace(dense)}, {"references", bytes.TrimSpace(refs)},
		},
		questions: questions,
	}, nil
}

// decodeJSON keeps the digits of each number.
func decodeJSON(data []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	err := decoder.Decode(&value)
	return value, err
}

// unexpanded returns the value of a payload as it is written, with strings such as "$3" for its
// references. Without its refs field, a header leaves them alone.
func unexpanded(payload []byte) (any, error) {
	header, body, _ := bytes.Cut(payload, []byte("\n"))
	header, mark, hasRefs := bytes.Cut(header, []byte(" refs="))
	asJSON, err := gcf.ToJSON(fmt.Appendf(nil, "%s\n%s", header, body))
	if err != nil {
		return nil, err
	}
	value, err := decodeJSON(asJSON)
	root, _ := value.(map[string]any)
	if data, ok := root[string(mark)+"data"]; ok && hasRefs {
		return data, err
	}
	return value, err
}
