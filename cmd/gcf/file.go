package main

import (
	"errors"
	"io"
	"os"
	"strings"
)

// convertFile writes nothing unless the whole input converts.
func convertFile(name string, convert converter) error {
	var (
		input  []byte
		source string
		err    error
	)
	if name == "" || name == "-" {
		input, err = io.ReadAll(os.Stdin)
	} else {
		source = name + ": "
		input, err = os.ReadFile(name)
	}
	if err != nil {
		return err
	}
	output, err := convert(input)
	if err != nil {
		// The library starts its messages with the name that this command prints too.
		return errors.New(source + strings.TrimPrefix(err.Error(), "gcf: "))
	}
	_, err = os.Stdout.Write(output)
	return err
}
