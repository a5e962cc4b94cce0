package main

import (
	"flag"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

var decodeCommand = command{
	name:    "decode",
	args:    "[file]",
	summary: "convert GCF to JSON",
	setup:   func(*flag.FlagSet) converter { return decode },
}

func decode(input []byte) ([]byte, error) {
	output, err := gcf.ToJSON(input)
	if err != nil {
		return nil, err
	}
	return append(output, '\n'), nil
}
