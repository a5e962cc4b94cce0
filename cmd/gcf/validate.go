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
			d.allowCut = d.allowCut || !d.complete // a cut payload is valid, and its verdict says what it lacks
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
				if d.reportRepairs(file, payload) {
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

// reportRepairs lists what lenient decoding accepts in a payload, and reports whether there is anything.
func (d *decoder) reportRepairs(file string, payload []byte) bool {
	var repairs []gcf.Repair
	if d.lenient || d.wrongCounts {
		// A payload that refers to an earlier one fails here, but has been checked already.
		_, _ = gcf.ToJSON(payload, append(d.options(), gcf.ListRepairs(&repairs))...)
	}
	for _, r := range repairs {
		reportRepair(file, r)
	}
	return len(repairs) > 0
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
	// The header only chooses the reader, which reports any fault in it.
	header, _ := gcf.Inspect(payload)
	verdict, err := c.checkContent(payload, header)
	if header.References {
		verdict += "; it has references, which only gcfgen's decoders expand"
	}
	if header.Cut {
		return verdict + "; " + cutRemark(payload), err
	}
	if err == nil && c.lacksTrailer(payload, header) {
		verdict += "; it is a stream without its trailer, so it may be truncated (-require-complete refuses that)"
	}
	return verdict, err
}

// lacksTrailer reports whether a valid payload is a stream that nothing shows to be whole (spec 8.6).
func (c *conversation) lacksTrailer(payload []byte, header gcf.Header) bool {
	opts := append(slices.Clip(c.opts), gcf.RequireComplete())
	// The option also refuses a last line without its line feed, which editors leave.
	if !bytes.HasSuffix(payload, []byte("\n")) {
		payload = append(payload, '\n')
	}
	var err error
	switch {
	case header.Profile == gcf.ProfileGraph:
		// Only a consumer takes both a receiver and options of its own.
		graphs := delta.NewConsumer[graph.Payload](opts...)
		graphs.UseReceiver(c.receiver)
		_, err = graphs.Apply(payload)
	case !bytes.Contains(payload, []byte("[?")):
		return false
	case header.Kind == gcf.KindDelta:
		_, err = delta.NewConsumer[[]anyRow](opts...).Apply(payload)
	default:
		_, err = gcf.ToJSON(payload, opts...)
	}
	return errors.Is(err, gcf.ErrTruncated)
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
	if !strings.HasPrefix(header.PackRoot, "sha256:") {
		return "valid; its pack root was not checked", nil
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
	if codeOf(err) == gcf.CodeBaseMismatch {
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
	if _, mismatch := c.graphs.Apply(payload); codeOf(mismatch) == gcf.CodeRootMismatch {
		verdict += "; its pack root is not the hash of what it holds, so no delta can be checked against it"
	}
	return verdict, nil
}
