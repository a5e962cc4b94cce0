// Symbols prints the exported declarations of a Go package as GCF, as a tool
// would for a language model, and then its size beside that of JSON.
//
//	go generate ./examples/symbols
//	go run ./examples/symbols net/http
//
// The sizes go to standard error, so the output can be piped to "gcf decode".
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// Listing is the tool's result. The directive gives it MarshalGCF, AppendGCF
// and UnmarshalGCF, in gcf_gen.go.
//
//go:generate go tool gcfgen
type Listing struct {
	Package string   `json:"package"`
	Symbols []Symbol `json:"symbols"`
}

// Symbol is one declaration. It needs no directive, since Listing reaches it.
type Symbol struct {
	Name     string `json:"name"`
	Kind     string `json:"kind"`
	Receiver string `json:"receiver,omitempty"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: symbols <package>, for example: symbols net/http")
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "symbols:", err)
		os.Exit(1)
	}
}

func run(importPath string, stdout, stderr io.Writer) error {
	listing, err := list(importPath)
	if err != nil {
		return err
	}
	asGCF, err := listing.MarshalGCF()
	if err != nil {
		return err
	}
	asJSON, err := json.Marshal(listing)
	if err != nil {
		return err
	}
	if _, err := stdout.Write(asGCF); err != nil {
		return err
	}
	_, err = fmt.Fprintf(stderr, "\n%d symbols: %d bytes as GCF, %d as JSON (%.0f%% of the size)\n",
		len(listing.Symbols), len(asGCF), len(asJSON), 100*float64(len(asGCF))/float64(len(asJSON)))
	return err
}
