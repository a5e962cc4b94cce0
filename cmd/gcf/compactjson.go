package main

import (
	"bytes"
	"regexp"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// respellable matches a string, a number or white space in valid JSON.
var respellable = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[-0-9][-+.0-9eE]*|\s+`)

// compactJSON returns valid JSON without the indentation, needless escapes and padded numbers that
// would flatter GCF. It goes token by token, since a table gives all its rows one order of keys,
// and the order changes the count of tokens.
func compactJSON(value []byte) []byte {
	return respellable.ReplaceAllFunc(value, func(token []byte) []byte {
		needless := ".eE-"
		if token[0] == '"' {
			needless = `\`
		}
		if bytes.ContainsAny(token, needless) {
			return respell(token)
		}
		return bytes.TrimSpace(token)
	})
}

// respell returns a scalar as decode would print it, or as it is if it is beyond the default limits.
func respell(token []byte) []byte {
	payload, err := gcf.FromJSON(token)
	if err != nil {
		return token
	}
	printed, err := gcf.ToJSON(payload)
	if err != nil {
		return token
	}
	return printed
}
