package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

var validateCommand = command{
	name:    "validate",
	summary: "check GCF files",
	details: `Validate checks each file strictly, and prints its first fault as file:line:column on standard
error. Name the payloads of a session, or a graph and its deltas, in the order they were sent:
each is then checked against those before it.`,
	examples: []string{
		"gcf validate replies/*.gcf",
		"gcf validate -require-complete export.gcf",
		"gcf validate full.gcf delta1.gcf delta2.gcf",
	},
	operands: anyFiles,
	setup: func(flags *flag.FlagSet) action {
		d := decoderFlags(flags)
		quiet := flags.Bool("q", false, "print nothing for a valid file")
		return func(files []string) error {
			d.allowCut = d.allowCut || !d.complete // a cut payload is valid, and its verdict says what it lacks
			c := newConversation(d.options())
			// What only this one refuses is a stream that nothing shows to be whole (spec 8.6).
			wary := newConversation(append(d.options(), gcf.RequireComplete(), gcf.AllowCut(), gcf.ListRepairs(nil)))
			var verdicts bytes.Buffer
			err := eachFile(files, func(file string) error {
				// The bytes are judged as they are, which is how a decoder would get them.
				payload, err := readFile(file, d.limits.input)
				if err != nil {
					return err
				}
				verdict, err := c.check(payload)
				if err != nil {
					return explainGCF(err, payload)
				}
				// It would also refuse a last line without its line feed, which editors leave.
				if _, err := wary.check(append(payload, '\n')); failureOf(err).Declared < 0 {
					verdict += "; it is a stream without its trailer, so it may be truncated (-require-complete refuses that)"
				}
				d.reportRepairs(file)
				if len(d.repairs) > 0 {
					verdict = "once repaired, " + verdict
				}
				fmt.Fprintf(&verdicts, "%s: %s\n", displayName(file), verdict)
				return nil
			})
			if *quiet {
				return err
			}
			return cmp.Or(stdout.write(verdicts.Bytes()), err)
		}
	},
}

// conversation holds what earlier payloads have said, for those that refer to them.
type conversation struct {
	opts     []gcf.Option
	receiver *graph.Receiver
	graphs   *delta.Consumer[graph.Payload]
}

// anyRow makes a consumer that parses the delta of any keyed set, and then misses its base.
type anyRow struct {
	ID string `gcf:"id,key"`
}

func newConversation(opts []gcf.Option) *conversation {
	c := &conversation{opts, graph.NewReceiver(opts...), delta.NewConsumer[graph.Payload](opts...)}
	c.graphs.UseReceiver(c.receiver)
	return c
}

// check says what kind of valid payload it was given, and what it could not check.
func (c *conversation) check(payload []byte) (verdict string, _ error) {
	// The header only chooses the reader, which reports any fault in it. Lenient input may have text before it.
	header, _ := gcf.Inspect(payload[max(bytes.Index(payload, []byte("GCF profile=")), 0):])
	verdict, err := c.checkContent(payload, header)
	if header.References {
		verdict += "; it has references, which only gcfgen's decoders expand"
	}
	if header.Cut {
		verdict += fmt.Sprintf("; it was cut to fit a budget, and has %d of %d rows from offset %d", header.Rows, header.Total, header.Offset)
	}
	if header.Shortened {
		verdict += ", with some values shortened"
	}
	return verdict, err
}

func (c *conversation) checkContent(payload []byte, header gcf.Header) (verdict string, _ error) {
	isGraph := header.Profile == gcf.ProfileGraph
	switch {
	case header.Kind == gcf.KindDelta:
		return c.checkReply(payload, isGraph, "delta")
	case header.Kind == gcf.KindUnchanged:
		return c.checkReply(payload, isGraph, `"unchanged" reply`)
	case isGraph:
		return c.checkGraph(payload, header)
	}
	if _, err := gcf.ToJSON(payload, c.opts...); err != nil || header.PackRoot == "" {
		return "valid", err
	}
	if strings.HasPrefix(header.PackRoot, "sha256:") {
		return "valid keyed set; its pack root was not checked", nil
	}
	return "valid; its pack root was not checked", nil
}

func (c *conversation) checkReply(payload []byte, isGraph bool, kind string) (verdict string, err error) {
	unchecked := "its base is not among the files before it"
	if isGraph {
		_, err = c.graphs.Apply(payload)
	} else {
		_, err = delta.NewConsumer[[]anyRow](c.opts...).Apply(payload)
		unchecked = "it was not checked against its base"
	}
	if failureOf(err).Code == gcf.CodeBaseMismatch {
		return "well-formed " + kind + "; " + unchecked, nil
	}
	return "valid " + kind + "; it agrees with its base", err
}

func (c *conversation) checkGraph(payload []byte, header gcf.Header) (verdict string, err error) {
	var g graph.Payload
	if header.Session {
		verdict, err = "valid graph of a session", c.receiver.Unmarshal(payload, &g)
	} else {
		verdict, err = "valid graph", gcf.Unmarshal(payload, &g, c.opts...)
	}
	if err != nil || header.PackRoot == "" {
		return verdict, err
	}
	// A producer that hashes scores before rounding them is within the format.
	if _, mismatch := c.graphs.Apply(payload); failureOf(mismatch).Code == gcf.CodeRootMismatch {
		verdict += "; its pack root is not the hash of what it holds, so no delta can be checked against it"
	}
	return verdict, nil
}
