// Package tokens counts what the same values cost a language model as JSON, TOON and GCF, in
// tokens of o200k_base. It needs Node, and "npm ci" in this module's directory.
package tokens

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/gcfgen/gcfgen/internal/compare/node"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

const toonScript = `
	import { createInterface } from 'node:readline';
	import { encode } from '@toon-format/toon';
	for await (const line of createInterface({ input: process.stdin })) {
		console.log(JSON.stringify(encode(JSON.parse(line))));
	}`

// A Counter counts tokens. It must be closed.
type Counter struct {
	o200k *codec.Codec
	toon  *node.Process
}

// NewCounter starts TOON's encoder.
func NewCounter() (*Counter, error) {
	toon, err := node.Start(toonScript)
	if err != nil {
		return nil, fmt.Errorf("TOON needs Node: %w", err)
	}
	if err := toon.Call(true, new(string)); err != nil {
		return nil, errors.Join(fmt.Errorf(`TOON needs "npm ci" in internal/compare: %w`, err), toon.Close())
	}
	return &Counter{o200k: codec.NewO200kBase(), toon: toon}, nil
}

// Close stops TOON's encoder.
func (c *Counter) Close() error { return c.toon.Close() }

// Counts holds the tokens of some values in each format.
type Counts struct {
	Indented, JSON, TOON, GCF int
	// Generic is GCF without the graph profile, and so equals GCF for other values than graphs.
	Generic int
}

func (c Counts) plus(d Counts) Counts {
	return Counts{c.Indented + d.Indented, c.JSON + d.JSON, c.TOON + d.TOON, c.GCF + d.GCF, c.Generic + d.Generic}
}

func (c *Counter) count(v any) (Counts, error) {
	compact, err := compactJSON(v)
	if err != nil {
		return Counts{}, err
	}
	var indented bytes.Buffer
	var toon string
	asGCF, errGCF := gcf.Marshal(v)
	generic, errGeneric := gcf.FromJSON(compact)
	if err := errors.Join(errGCF, errGeneric, json.Indent(&indented, compact, "", "  "), c.toon.Call(json.RawMessage(compact), &toon)); err != nil {
		return Counts{}, err
	}
	var n Counts
	err = errors.Join(c.tokens(&n.Indented, indented.Bytes()), c.tokens(&n.JSON, compact), c.tokens(&n.TOON, []byte(toon)),
		c.tokens(&n.GCF, asGCF), c.tokens(&n.Generic, generic))
	return n, err
}

func (c *Counter) tokens(n *int, text []byte) (err error) {
	*n, err = c.o200k.Count(string(text))
	return err
}

// compactJSON is JSON at its best: json.Marshal would spend tokens on escaping <, > and &.
func compactJSON(v any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}
