package mcpwire

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// encode gives each value its text. Deltas follow the largest.
func (c *call) encode() error {
	c.parts = joinRows(c.parts)
	values := slices.DeleteFunc(slices.Clone(c.parts), func(p *part) bool { return !p.isValue() })
	slices.SortStableFunc(values, func(a, b *part) int { return len(b.json) - len(a.json) })
	for i, p := range values {
		// A root would name a server's own page as if it were the whole result.
		deltas := c.settings.Deltas && i == 0 && !strings.HasPrefix(p.json, `{"`+cutMember)
		if err := c.encodePart(p, deltas); err != nil {
			return err
		}
	}
	if s := c.structured; s != nil && s.selected {
		s.text = annotate(s.json, s.note)
	}
	return nil
}

func (c *call) wantsJSON() bool { return c.settings.JSON || c.Added.Format == formatJSON }

func (c *call) encodePart(p *part, deltas bool) (err error) {
	var payload string
	if !c.wantsJSON() {
		payload, err = c.payload(p, deltas)
	}
	switch failure, isOurs := errors.AsType[*gcf.Error](err); {
	case payload == "" && p.out == nil && !json.Valid([]byte(p.json)):
		p.json = "" // it only started like JSON
		return nil
	case c.report(err) != nil && p.out == nil && deltas:
		return c.encodePart(p, false)
	case err != nil && p.out == nil && !p.selected:
		return nil
	case p.out != nil && isOurs && (failure.Code == gcf.CodeUnknownField || failure.Code == gcf.CodeLimitExceeded):
		return err // an answer in JSON would only hide a wrong path or a budget that is too small
	case payload == "":
		return c.encodeJSON(p)
	}
	p.text = payload
	// A client of a typed tool may count on GCF, and one that asked for deltas needs their root.
	mayBeJSON := p.out == nil && !deltas || p.out != nil && c.settings.SmallerBy != nil && !p.fitted
	if mayBeJSON && c.Added.Format != formatGCF {
		if value, err := c.jsonOf(p); err == nil && !c.settings.isCheaper(payload, annotate(value, p.note)) {
			return c.encodeJSON(p)
		}
	}
	return nil
}

// payload returns the GCF of a part.
func (c *call) payload(p *part, deltas bool) (string, error) {
	switch {
	case p.out != nil:
		return c.withState(p, p.out.Pointer, append(c.layout, c.selection, gcf.Fields(c.fields...)), deltas)
	case deltas:
		return c.withState(p, new(json.RawMessage(p.json)), c.layout, deltas)
	}
	data, err := gcf.FromJSON([]byte(p.json), c.layout...)
	if err != nil {
		return "", err
	}
	return annotate(string(data), p.note), nil
}

// encodeJSON sends a part as JSON, or as it came if that is no dearer.
func (c *call) encodeJSON(p *part) error {
	value, err := c.jsonOf(p)
	if err != nil {
		return err
	}
	p.text = annotate(value, p.note)
	if p.out == nil && !p.selected && p.text != p.own && c.settings.cost(p.own) <= c.settings.cost(p.text) {
		p.text = p.own
	}
	if c.limit.Tokens > 0 && c.holdsGraph(p) {
		return c.fitGraphJSON(p)
	}
	return nil
}

// jsonOf returns the JSON of a part's value. That of a typed one has the members and names of its GCF,
// so that it shows no field which is tagged gcf:"-", and so that the paths of a selection hold. Only
// where the server has asked for JSON, and there is no selection, is it what json.Marshal returns.
func (c *call) jsonOf(p *part) (string, error) {
	if p.json != "" {
		return p.json, nil
	}
	if c.settings.JSON && c.config.Narrow == nil && c.fields == nil {
		data, err := json.Marshal(p.out.Pointer)
		p.json = string(data)
		return p.json, c.report(err)
	}
	list, err := view([]*part{p}, c.selection, gcf.Fields(c.fields...))
	if err == nil {
		p.json = list[0].Value
	}
	return p.json, err
}
