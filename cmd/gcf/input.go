package main

import (
	"bytes"
	"errors"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// standardStream names standard input or output in place of a file.
const standardStream = "-"

const whitespace = " \t\r\n"

var errEmpty = errors.New("the input is empty")

// readText returns a file as UTF-8. A byte order mark says that it is UTF-16, and is dropped.
func readText(file string, limit int) ([]byte, error) {
	data, err := readFile(file, limit)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err == nil && len(bytes.TrimLeft(text, whitespace)) == 0 {
		err = errEmpty
	}
	return text, err
}

func readFile(name string, limit int) (data []byte, err error) {
	f := os.Stdin
	if name != standardStream {
		f, err = os.Open(name)
		if err != nil {
			return nil, err
		}
		defer f.Close() //nolint:errcheck // only read
	}
	data, err = io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if len(data) > limit {
		return nil, tooLarge("the input is", limit, "gcf.MaxInputSize")
	}
	return data, err
}
