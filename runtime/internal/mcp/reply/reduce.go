package reply

import (
	"bytes"
	"encoding/json"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit/estimate"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// encodeJSON returns the JSON of what the selection and the budget of c leave of the value that out points to.
func encodeJSON(out any, c *config.Config) ([]byte, error) {
	if c.Narrow == nil && c.Fit == nil {
		return json.Marshal(out)
	}
	asJSON := printingJSON(c)
	switch g, err := walker.GraphOf(out, config.Default); {
	case err != nil:
		return nil, fault.AsError(err)
	case g != nil:
		defer graphwire.Release(g)
		// Under a selection, which a graph refuses, it is reduced as any other value is.
		if graphwire.CheckOptions(c) != nil {
			break
		}
		if c.Budget.Limited {
			return packJSON(out, g, asJSON.Budget)
		}
		return json.Marshal(out)
	}
	if c.Narrow != nil && namesDiffer(out) {
		// The paths are in the names of GCF, so under those of JSON they would miss what they exclude.
		return walker.Append(nil, out, asJSON)
	}
	whole, err := json.Marshal(out)
	if err != nil || c.Narrow == nil && c.Budget.Offset == 0 && asJSON.Budget.Count(whole) <= c.Budget.Tokens {
		return whole, err
	}
	reduced, err := reduceJSON(whole, asJSON)
	if hasCode(err, fault.DuplicateKey) {
		// A record has each key once. Decoding keeps the last, as most readers of JSON do.
		whole, _ = json.Marshal(valueOf(string(whole))) // made of valid JSON
		return reduceJSON(whole, asJSON)
	}
	return reduced, err
}

func reduceJSON(whole []byte, c *config.Config) ([]byte, error) {
	w, tokens := writer.New(c), json.NewDecoder(bytes.NewReader(whole))
	tokens.UseNumber()
	recordJSON(w, tokens)
	return w.Finish(nil)
}

// printingJSON returns a copy of c under which a value is written as JSON.
func printingJSON(c *config.Config) *config.Config {
	asJSON := *c
	asJSON.Print = printJSON
	if c.Budget.Count == nil {
		asJSON.Budget.Count = estimate.High
	}
	return &asJSON
}

// recordJSON writes the next value of valid JSON. Unlike the JSON bridge it takes any number, since one
// that GCF cannot hold is the usual reason for sending JSON.
func recordJSON(w *writer.Writer, tokens *json.Decoder) {
	token, _ := tokens.Token()
	switch token := token.(type) {
	case string:
		w.String(token)
	case bool:
		w.Bool(token)
	case json.Number:
		var number record.Level
		number.AddCell(string(token))
		writer.CopyScalars(w, &number, record.Root, record.Root+1, true)
	case json.Delim:
		recordMembers(w, tokens, token == '{')
	default:
		w.Null()
	}
}

func recordMembers(w *writer.Writer, tokens *json.Decoder, object bool) {
	if object && !writer.BeginMembers(w) || !object && !w.Array() {
		return
	}
	for writer.Err(w) == nil && tokens.More() {
		if object {
			key, _ := tokens.Token()
			name, _ := key.(string)
			writer.Key(w, name)
		}
		recordJSON(w, tokens)
	}
	_, _ = tokens.Token() // the closing bracket
	if object {
		writer.EndMembers(w)
	} else {
		w.End()
	}
}
