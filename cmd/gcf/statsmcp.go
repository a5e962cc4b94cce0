package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// forecast says what Convert and the proxy would send, were each file the text of a tool's result.
type forecast struct {
	Tokenizer string       `json:"tokenizer"`
	Files     []conversion `json:"files"`
	Total     conversion   `json:"total"`
}

// conversion compares a file as it is with what is sent for it, which may be the same text.
type conversion struct {
	File       string `json:"file,omitempty"`
	Default    cost   `json:"default"`
	References cost   `json:"references"`
	remark     string
}

// checkForecastFlags refuses the flags that a forecast would not heed.
func checkForecastFlags(flags *flag.FlagSet) (err error) {
	flags.Visit(func(f *flag.Flag) {
		if f.Name != "mcp" && f.Name != "json" && f.Name != "max-input-size" {
			err = usageError{fmt.Errorf("-mcp shows what the proxy sends by default and with -refs; drop -%s", f.Name)}
		}
	})
	return err
}

func (f *forecast) count(file string, e encoder) error {
	text, err := readText(file, e.limits.input)
	if err != nil {
		return err
	}
	plain, plainErr := mcptool.ConvertText(context.Background(), file, string(text))
	refs, refsErr := mcptool.ConvertText(context.Background(), file, string(text), mcptool.Encoding(gcf.References()))
	if err := cmp.Or(plainErr, refsErr); err != nil {
		return err
	}
	costOf := costsBeside(text)
	c := conversion{File: displayName(file), Default: costOf([]byte(plain)), References: costOf([]byte(refs))}
	if !json.Valid(text) {
		c.remark = " (not one JSON value)"
	}
	f.Files = append(f.Files, c)
	f.Total.Default, f.Total.References = f.Total.Default.plus(c.Default), f.Total.References.plus(c.References)
	return nil
}

func (f *forecast) table() []byte {
	var rows []string
	row := func(c conversion, name string) {
		rows = append(rows, fmt.Sprintf("%d\t%s%s  %s", c.Default.Tokens.JSON, c.Default.Tokens.cells(), c.References.Tokens.cells(), name))
	}
	for _, c := range f.Files {
		row(c, c.File+c.remark)
	}
	if len(f.Files) > 1 {
		row(f.Total, "total")
	}
	return aligned("tokens\tsent\tsaved\twith -refs\tsaved\t  file", rows)
}
