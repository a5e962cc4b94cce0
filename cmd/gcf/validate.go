package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"slices"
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
	several: true,
	setup: func(flags *flag.FlagSet) action {
		d := decoderFlags(flags)
		quiet := flags.Bool("q", false, "print nothing for a valid file")
		return func(files []string) error {
			c := newConversation(d.options())
			var verdicts bytes.Buffer
			err := eachFile(files, func(file string) error {
				payload, err := d.read(file)
				if err != nil {
					return err
				}
				verdict, err := c.check(payload)
				if err != nil {
					return explainGCF(err, payload)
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
	// sets never holds a set. It parses a delta whatever its columns, and then misses the base.
	sets *delta.Consumer[[]anyRow]
}

type anyRow struct {
	ID string `gcf:"id,key"`
}

func newConversation(opts []gcf.Option) *conversation {
	c := &conversation{
		opts:     opts,
		receiver: graph.NewReceiver(opts...),
		graphs:   delta.NewConsumer[graph.Payload](opts...),
		sets:     delta.NewConsumer[[]anyRow](opts...),
	}
	c.graphs.UseReceiver(c.receiver)
	return c
}

// check says what kind of valid payload it was given, and what it could not check.
func (c *conversation) check(payload []byte) (verdict string, _ error) {
	// The fields only choose the reader, which checks them.
	line, _, _ := bytes.Cut(payload, []byte("\n"))
	fields := strings.Fields(string(line))
	verdict, err := c.checkContent(payload, fields)
	if err == nil && c.lacksTrailer(payload, fields) {
		verdict += "; it is a stream without its trailer, so it may be cut off (-require-complete refuses that)"
	}
	return verdict, err
}

// lacksTrailer reports whether a valid payload is a stream that nothing shows to be whole (spec 8.6).
func (c *conversation) lacksTrailer(payload []byte, fields []string) bool {
	opts := append(slices.Clip(c.opts), gcf.RequireComplete())
	// The option also refuses a last line without its line feed, which editors leave.
	if !bytes.HasSuffix(payload, []byte("\n")) {
		payload = append(payload, '\n')
	}
	var err error
	switch {
	case slices.Contains(fields, "profile=graph"):
		// Only a consumer takes both a receiver and options of its own.
		graphs := delta.NewConsumer[graph.Payload](opts...)
		graphs.UseReceiver(c.receiver)
		_, err = graphs.Apply(payload)
	case !bytes.Contains(payload, []byte("[?")):
		return false
	case slices.Contains(fields, "delta=true"):
		_, err = delta.NewConsumer[[]anyRow](opts...).Apply(payload)
	default:
		_, err = gcf.ToJSON(payload, opts...)
	}
	return errors.Is(err, gcf.ErrTruncated)
}

func (c *conversation) checkContent(payload []byte, fields []string) (verdict string, _ error) {
	hasRoot := slices.ContainsFunc(fields, func(field string) bool { return strings.HasPrefix(field, "pack_root=") })
	isGraph := slices.Contains(fields, "profile=graph")
	switch {
	case slices.Contains(fields, "delta=true"):
		return c.checkReply(payload, isGraph, "delta")
	case slices.Contains(fields, "unchanged=true"):
		return c.checkReply(payload, isGraph, `"unchanged" reply`)
	case isGraph:
		return c.checkGraph(payload, slices.Contains(fields, "session=true"), hasRoot)
	}
	if _, err := gcf.ToJSON(payload, c.opts...); err != nil || !hasRoot {
		return "valid", err
	}
	return "valid keyed set; its pack root was not checked", nil
}

func (c *conversation) checkReply(payload []byte, isGraph bool, kind string) (verdict string, err error) {
	unchecked := "its base is not among the files before it"
	if isGraph {
		_, err = c.graphs.Apply(payload)
	} else {
		_, err = c.sets.Apply(payload)
		unchecked = "it was not checked against its base"
	}
	if codeOf(err) == "base_mismatch" {
		return "well-formed " + kind + "; " + unchecked, nil
	}
	return "valid " + kind + "; it agrees with its base", err
}

func (c *conversation) checkGraph(payload []byte, session, hasRoot bool) (verdict string, err error) {
	var g graph.Payload
	if session {
		verdict, err = "valid graph of a session", c.receiver.Unmarshal(payload, &g)
	} else {
		verdict, err = "valid graph", gcf.Unmarshal(payload, &g, c.opts...)
	}
	if err != nil || !hasRoot {
		return verdict, err
	}
	// A producer that hashes scores before rounding them is within the format.
	if _, mismatch := c.graphs.Apply(payload); codeOf(mismatch) == "root_mismatch" {
		verdict += "; its pack root is not the hash of what it holds, so no delta can be checked against it"
	}
	return verdict, nil
}
