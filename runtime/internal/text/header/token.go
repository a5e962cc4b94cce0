package header

import (
	"bytes"
	"slices"
	"strings"
)

// TokenField is gcfgen's extension of the header of a payload that an MCP tool sends.
const TokenField = "seen_token"

// Token names one result, and proves that whoever echoes it has that result and those that led to it.
// It is the ID of a conversation, a hyphen, and the ID of the result within that: K3J5…Q-7XA2.
type Token string

// Conversation returns the part that says whose IDs a payload has.
func (t Token) Conversation() string {
	id, _, _ := strings.Cut(string(t), "-")
	return id
}

// Stamp returns a payload whose header ends in the token, if that is not empty. It does not change its argument.
func (t Token) Stamp(payload []byte) []byte {
	if t == "" {
		return payload
	}
	end := max(bytes.IndexByte(payload, '\n'), 0)
	return slices.Concat(payload[:end], []byte(" "+TokenField+"="+t), payload[end:])
}
