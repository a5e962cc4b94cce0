package main

import (
	"bytes"
	"encoding/json"
	"fmt"
)

const indentation = "  "

// indent lays out compact JSON. Deep nesting makes the result hundreds of times larger, so it is
// held to the limit before it is built.
func indent(compact []byte, limit int) ([]byte, error) {
	size := indentedSize(compact)
	if size > int64(limit) {
		return nil, tooLarge("the indented JSON would be", limit, "-max-output-size")
	}
	out := bytes.NewBuffer(make([]byte, 0, size+1))
	if err := json.Indent(out, compact, "", indentation); err != nil {
		return nil, fmt.Errorf("cannot indent the JSON, so drop -pretty: %w", err)
	}
	return out.Bytes(), nil
}

func indentedSize(compact []byte) int64 {
	size, depth, quoted := int64(len(compact)), 0, false
	newLine := func() { size += int64(1 + depth*len(indentation)) }
	for i := 0; i < len(compact); i++ {
		switch c := compact[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == ':':
			size++
		case c == ',':
			newLine()
		case c == '[' && compact[i+1] == ']', c == '{' && compact[i+1] == '}':
			i++
		case c == '[', c == '{':
			depth++
			newLine()
		case c == ']', c == '}':
			depth--
			newLine()
		}
	}
	return size
}
