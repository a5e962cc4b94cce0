package reply

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// printJSON is a [config.Printing] that writes JSON. That has no comments, so the one in the head of a
// cut value becomes a member.
func printJSON(dst []byte, head string, root *record.Level, _ *config.Config) ([]byte, *fault.Error) {
	_, note, isCut := strings.Cut(head, "\n# ")
	if !isCut {
		return appendJSON(dst, root, record.Root), nil
	}
	return append(dst, withCutMember(appendJSON(nil, root, record.Root), strings.TrimSpace(note))...), nil
}

// cutMember holds, in JSON, the line that tells a model what a budget has left out.
const (
	cutMember = "_cut"
	cutStart  = `{"` + cutMember + `":`
)

// cutLine returns the line that withCutMember has given JSON, or "".
func cutLine(data []byte) (line string) {
	if rest, isCut := bytes.CutPrefix(data, []byte(cutStart)); isCut {
		_ = json.NewDecoder(bytes.NewReader(rest)).Decode(&line) // what is no string is no such line
	}
	return line
}

// withCutMember gives compact JSON the line that tells of a cut, as the first member of its object or of one around it.
func withCutMember(value []byte, note string) []byte {
	start := scalar.AppendQuoted([]byte(cutStart), note)
	switch {
	case string(value) == "{}":
		return append(start, '}')
	case value[0] == '{' && !hasCutMember(value):
		return append(append(start, ','), value[1:]...)
	}
	return slices.Concat(start, []byte(`,"value":`), value, []byte("}"))
}

func hasCutMember(object []byte) bool {
	var members map[string]json.RawMessage
	return bytes.Contains(object, []byte(`"`+cutMember+`"`)) && json.Unmarshal(object, &members) == nil && members[cutMember] != nil
}

func appendJSON(dst []byte, l *record.Level, at uint32) []byte {
	switch c, token := l.Cells[at], l.Token(at); {
	case c.IsContainer() && l.Child(c).Shape != nil:
		return append(appendMembers(append(dst, '{'), l.Down, l.Child(c)), '}')
	case c.IsContainer():
		return append(appendMembers(append(dst, '['), l.Down, l.Child(c)), ']')
	case token == scalar.Null:
		return append(dst, "null"...)
	case token[0] == '"', token == scalar.True, token == scalar.False, scalar.IsNumber(token):
		return append(dst, token...) // the two formats spell these alike
	default:
		return scalar.AppendQuoted(dst, token)
	}
}

// appendMembers appends the members or elements of n.
func appendMembers(dst []byte, l *record.Level, n *record.Node) []byte {
	separator := ""
	for i := range n.Count {
		if l.Cells[n.First+i].Ref == record.Omitted {
			continue
		}
		dst, separator = append(dst, separator...), ","
		if n.Shape != nil {
			dst = append(scalar.AppendQuoted(dst, n.Shape.Names[i]), ':')
		}
		dst = appendJSON(dst, l, n.First+i)
	}
	return dst
}
