package graphwire

import (
	"strconv"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// trimZeros drops the zeros that a number may start with in a graph, unlike in JSON (spec section 4).
func trimZeros(text string) string {
	for len(text) > 1 && text[0] == '0' && isDigit(text[1]) {
		text = text[1:]
	}
	return text
}

// Natural reads digits exactly. A budget, unlike a number of lines, may well be math.MaxInt.
func Natural(text string) (int, bool) {
	text = trimZeros(text)
	n, ok := header.Count(text)
	if n < header.MaxCount {
		return n, ok
	}
	n, err := strconv.Atoi(text)
	return n, err == nil
}

// HeaderCount returns a count of a header, or fallback if it is not there.
func HeaderCount(fields header.Fields, key string, fallback int) (int, *fault.Error) {
	text, present := fields.Get(key)
	if !present {
		return fallback, nil
	}
	n, ok := Natural(text)
	if !ok {
		return 0, fault.New(fault.MalformedHeaderField, "%s=%s is not a count", key, fault.Excerpt(text))
	}
	return n, nil
}
