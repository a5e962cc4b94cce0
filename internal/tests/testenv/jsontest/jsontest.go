// Package jsontest compares JSON texts by value. Numbers are compared exactly,
// so 1e2 equals 100 and 9007199254740993 differs from 9007199254740992.
package jsontest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Equal returns an error unless got and want hold the same value, whatever the
// order of their members.
func Equal(got, want []byte) error { return compare(got, want, true) }

// EqualInOrder is like [Equal], but members must also be in the same order.
func EqualInOrder(got, want []byte) error { return compare(got, want, false) }

func compare(got, want []byte, sorted bool) error {
	var forms [2]string
	for i, text := range [][]byte{got, want} {
		if !json.Valid(text) {
			return fmt.Errorf("not JSON: %q", text)
		}
		dec := json.NewDecoder(bytes.NewReader(text))
		dec.UseNumber()
		var err error
		forms[i], err = normalForm(dec, sorted)
		if err != nil {
			return err
		}
	}
	if forms[0] != forms[1] {
		return fmt.Errorf("values differ\n got: %s\nwant: %s", got, want)
	}
	return nil
}

// normalForm works on tokens because a map would hide a repeated key.
func normalForm(dec *json.Decoder, sorted bool) (string, error) {
	token, err := dec.Token()
	if err != nil {
		return "", err
	}
	switch token := token.(type) {
	case json.Delim:
		return containerForm(dec, token, sorted)
	case json.Number:
		exact, ok := new(big.Rat).SetString(token.String())
		if !ok {
			return "", fmt.Errorf("number %s is too large to compare", token)
		}
		return exact.String(), nil
	case string:
		return strconv.Quote(token), nil
	default:
		return fmt.Sprint(token), nil
	}
}

func containerForm(dec *json.Decoder, open json.Delim, sorted bool) (string, error) {
	var parts []string
	for dec.More() {
		part, err := normalForm(dec, sorted)
		if err != nil {
			return "", err
		}
		if open == '{' {
			value, err := normalForm(dec, sorted)
			if err != nil {
				return "", err
			}
			part += ":" + value
		}
		parts = append(parts, part)
	}
	if open == '{' && sorted {
		slices.Sort(parts)
	}
	end, err := dec.Token()
	return fmt.Sprint(open, strings.Join(parts, ","), end), err
}
