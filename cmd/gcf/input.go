package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
)

// standardStream names standard input or output in place of a file.
const standardStream = "-"

func readFile(name string, limit int) ([]byte, error) {
	f := os.Stdin
	if name != standardStream {
		var err error
		f, err = os.Open(name)
		if err != nil {
			return nil, err
		}
		defer f.Close() //nolint:errcheck // only read
	}
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	switch {
	case info.IsDir():
		return nil, errors.New("is a directory; name the files in it")
	case info.Mode().IsRegular() && info.Size() > int64(limit):
		return nil, tooLarge("the input is", limit, "gcf.MaxInputSize")
	case info.Mode().IsRegular():
		data.Grow(int(info.Size()) + bytes.MinRead)
	case f == os.Stdin && isTerminal(info):
		fmt.Fprintf(os.Stderr, "gcf: reading from the terminal; end the input with %s, or name a file\n", endOfInputKeys())
	}
	if _, err := data.ReadFrom(io.LimitReader(f, int64(limit)+1)); err != nil {
		return nil, err
	}
	if data.Len() > limit {
		return nil, tooLarge("the input is", limit, "gcf.MaxInputSize")
	}
	return data.Bytes(), nil
}

func isTerminal(info fs.FileInfo) bool {
	if info.Mode()&fs.ModeCharDevice == 0 {
		return false
	}
	// Windows cannot tell two devices apart, and there a needless hint is the lesser harm.
	null, err := os.Stat(os.DevNull)
	return err != nil || runtime.GOOS == "windows" || !os.SameFile(info, null)
}

func endOfInputKeys() string {
	if runtime.GOOS == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}
