package main

import (
	"bytes"
	"encoding/json"
	"fmt"
)

const indentation = "  "

// indent lays out compact JSON. Deep nesting makes the result hundreds of times larger, and
// json.Indent cannot be stopped at a limit, so it only breaks the lines.
func indent(compact []byte, limit int) ([]byte, error) {
	var lines bytes.Buffer
	if err := json.Indent(&lines, compact, "", ""); err != nil {
		return nil, fmt.Errorf("cannot indent the JSON, so drop -pretty: %w", err)
	}
	var out, margin []byte
	for line := range bytes.Lines(lines.Bytes()) {
		if line[0] == ']' || line[0] == '}' {
			margin = margin[len(indentation):]
		}
		out = append(append(out, margin...), line...)
		if len(out) > limit {
			return nil, tooLarge("the indented JSON would be", limit, "gcf.MaxOutputSize")
		}
		if bytes.HasSuffix(line, []byte("[\n")) || bytes.HasSuffix(line, []byte("{\n")) {
			margin = append(margin, indentation...)
		}
	}
	return out, nil
}
