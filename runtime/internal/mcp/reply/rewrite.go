package reply

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit/narrow"
)

// Rewrite returns the texts of a result's blocks as they are to be sent. If structured is to be dropped
// and says more than the blocks do, the last is a new one with its value. Under a budget some may be
// emptied. An error is for the client, as a tool error.
func (r *Rules) Rewrite(ctx context.Context, tool string, request Request, blocks []Block, structured any) ([]string, error) {
	c := r.newCall(tool, request)
	c.identify(ctx)
	texts := Texts(blocks, Block.Text)
	own := texts
	more, err := r.dropped(structured, blocks)
	if more != "" {
		own = append(slices.Clip(texts), more)
	}
	if len(blocks) == 0 {
		texts = own // without content, a host has only the structured content to show
	}
	var sent []string
	if err == nil {
		sent, err = c.convertAll(ctx, own, r.settings.Deltas)
	}
	over := err == nil && r.settings.Pages.exceededBy(sent)
	if over && r.settings.Deltas {
		sent, err = c.convertAll(ctx, own, false) // a root names a whole result
		over = err == nil && r.settings.Pages.exceededBy(sent)
	}
	if over {
		sent, err = c.cut(ctx, sent, blocks, r.settings.Pages)
	}
	if err != nil {
		return nil, fmt.Errorf("the tool has run, but its result cannot be sent: %w", err)
	}
	c.tally(ctx, func() []string { return texts }, sent)
	return sent, nil
}

// convertAll converts each block. Deltas follow the largest value. Blocks may be the rows of a list, so a
// path need match only in some.
func (c *call) convertAll(ctx context.Context, own []string, deltas bool) ([]string, error) {
	values, largest := make([][]byte, len(own)), 0
	for i, text := range own {
		values[i] = containerIn(text)
		if len(values[i]) > len(values[largest]) {
			largest = i
		}
	}
	var paths narrow.Rows
	opts := append(c.options(), func(to *config.Config) {
		if to.Narrow != nil {
			to.Narrow = paths.Select
		}
	})
	sent := slices.Clone(own)
	for i, value := range values {
		if value == nil {
			continue
		}
		data, err := c.convert(ctx, value, opts, deltas && i == largest)
		if err != nil {
			return nil, err
		}
		if data != nil {
			sent[i] = string(data)
		}
	}
	return sent, c.report(ctx, fault.AsError(paths.Unmatched()))
}

func (c *call) wantsJSON() bool { return c.settings.JSON || c.Added.Format == formatJSON }

// containerIn returns a text that may be a JSON object or array, and nil for any other.
func containerIn(text string) []byte {
	text = withoutBOM(text)
	if start := strings.TrimLeft(text, " \t\r\n"); start == "" || start[0] != '{' && start[0] != '[' {
		return nil
	}
	return []byte(text)
}

// convert returns the cheaper form of a value, or nil if that is the handler's own text.
func (c *call) convert(ctx context.Context, value []byte, opts []gcf.Option, deltas bool) ([]byte, error) {
	var payload []byte
	var failure error
	line := cutLine(value) // of a server that has a budget of its own
	if !c.wantsJSON() {
		if deltas && line == "" {
			payload, failure = c.deltaOf(ctx, value, opts)
			if failure == nil {
				return payload, nil
			}
		}
		var err error
		payload, err = gcf.FromJSON(value, opts...)
		failure = cmp.Or(err, failure)
	}
	if payload == nil && !json.Valid(value) {
		return nil, nil
	}
	_ = c.report(ctx, failure)
	var reduced []byte
	if settings := config.New(opts); settings.Narrow != nil || settings.Fit != nil {
		// The handler's text has all that is to be left out, so it cannot stand in for the payload.
		var err error
		reduced, err = encodeJSON(json.RawMessage(value), settings)
		if err != nil && payload == nil {
			return nil, err
		}
		if reduced == nil {
			return payload, nil
		}
		if line != "" && cutLine(reduced) == "" {
			// Without that line a page would pass for the whole result.
			return withCutMember(reduced, line), nil
		}
		value = reduced
	}
	if payload == nil || c.Added.Format != formatGCF && c.settings.prefersJSON(value, payload) {
		return reduced, nil
	}
	return payload, nil
}

// deltaOf returns the payload that brings the caller from their root to a value.
func (c *call) deltaOf(ctx context.Context, value json.RawMessage, opts []gcf.Option) ([]byte, error) {
	token := c.deltaToken()
	p, done := producer[json.RawMessage](ctx, c, token, opts)
	defer done()
	data, err := p.Respond(value, c.Added.PackRoot)
	if err != nil {
		return nil, err
	}
	return token.Stamp(data), nil
}

// withoutBOM drops the byte order mark that a handler may have read from a file or an upstream API.
func withoutBOM(text string) string { return strings.TrimPrefix(text, "\ufeff") }
