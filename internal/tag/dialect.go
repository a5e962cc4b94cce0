package tag

import (
	"strings"
	"unicode"
)

// Dialect is an implementation of encoding/json. They differ in how they read a json tag, and in
// which methods they call.
type Dialect int

// The dialects.
const (
	Classic Dialect = iota // Go 1.26, and later with GOEXPERIMENT=nojsonv2
	V2                     // Go 1.27, where encoding/json stands on encoding/json/v2
)

// JSONv2 reports whether the encoding/json in this program stands on encoding/json/v2.
const JSONv2 = Built == V2

func (d Dialect) parseJSON(value string) Tag {
	var t Tag
	var options string
	t.Name, options = d.splitName(value)
	for option := range strings.SplitSeq(options, ",") {
		word := option
		if d == V2 {
			word = leadingWord(option) // so "omitempty " counts
		}
		switch flag := t.shared(word); {
		case flag != nil:
			*flag = true
		case d == V2 && word == "format":
			t.Format = t.Format || len(option) > len("format:") && option[len(word)] == ':'
		case d == V2 && word == "embed":
			t.Embed = true
		case d == V2 && option == "case:strict":
			t.ExactCase = true
		}
	}
	return t
}

// splitName splits a json tag. The name is empty if there is none that the dialect accepts.
func (d Dialect) splitName(value string) (name, options string) {
	name, options, _ = strings.Cut(value, ",")
	switch {
	case d == Classic && strings.ContainsFunc(name, spoilsClassicName):
		return "", options
	case strings.ContainsAny(name, reserved):
		return leadingWord(name), options
	}
	return string([]rune(name)), options // with U+FFFD for each invalid byte
}

// reserved is the punctuation that no dialect takes as part of a bare name.
const reserved = "\"'`\\"

// spoilsClassicName reports whether a name that holds r is ignored. Letters, digits, spaces and
// most ASCII punctuation are fine.
func spoilsClassicName(r rune) bool {
	if r >= ' ' && r <= '~' {
		return strings.ContainsRune(reserved, r)
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// leadingWord returns the Go identifier that s starts with, if any.
func leadingWord(s string) string {
	for i, r := range s {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsNumber(r)) {
			return s[:i]
		}
	}
	return s
}
