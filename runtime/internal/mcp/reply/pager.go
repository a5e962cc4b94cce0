package reply

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
)

// wording tells a model how to get what a budget has left out: the rows from an offset on, and the
// ends of what was shortened.
type wording struct {
	more func(offset int) string
	rest string
}

func unpaged(more, rest string) wording { return wording{func(int) string { return more }, rest} }

func (w wording) option(c *config.Config) { c.Budget.More, c.Budget.Rest = w.more, w.rest }

// nextRows words how a model reads on in the list that is kept under a secret.
func nextRows(secret string) func(offset int) string {
	return func(offset int) string {
		return fmt.Sprintf("for the next, call %s with handle %s-%d", PageTool, secret, offset)
	}
}

// pager writes the pages of an answer. A value goes by the rows of its list. Prose goes by bytes, and so
// does the JSON of a value for a model that wants what a page has shortened.
type pager struct {
	rules  *Rules
	answer *answer
	limit  Limit
	secret string // empty if the answer could not be kept
}

const notKept = "the rest could not be kept, so ask for less if you can"

// at returns the page of rows that starts at a row, or unless from is negative a page of their text.
func (p *pager) at(row, from int) (string, error) {
	if from < 0 {
		return p.rows(row)
	}
	return p.text(row, from)
}

// options returns those of the value from a row on. The selection has been made already.
func (p *pager) options(row int) []gcf.Option {
	whole := func(c *config.Config) {
		c.Narrow, c.Selection, c.Budget, c.Fit = nil, config.Selection{}, config.Budget{}, nil
	}
	return append(p.rules.settings.encoding(), whole, gcf.Offset(row))
}

func (p *pager) rows(row int) (string, error) {
	if !p.answer.IsValue {
		return p.text(0, 0)
	}
	words := unpaged(notKept, notKept)
	if p.secret != "" {
		words = wording{
			more: nextRows(p.secret),
			rest: fmt.Sprintf("for all of it as text, call %s with handle %s-%d-0", PageTool, p.secret, row),
		}
	}
	opts, value := append(p.options(row), gcf.Budget(p.limit.Tokens, p.limit.Count), words.option), []byte(p.answer.Text)
	page, err := gcf.FromJSON(value, opts...)
	if err != nil || p.answer.AsJSON {
		page, err = encodeJSON(json.RawMessage(value), config.New(opts))
	}
	if err != nil {
		return p.text(row, 0) // which needs the least room
	}
	return string(page), nil
}

func (p *pager) text(row, from int) (string, error) {
	text := p.answer.Text
	if row > 0 && p.answer.IsValue {
		rest, err := encodeJSON(json.RawMessage(text), config.New(p.options(row)))
		if err != nil {
			return "", errLostPage
		}
		text = string(rest)
	}
	if from >= len(text) || !utf8.RuneStart(text[from]) && from > 0 {
		return "", errLostPage
	}
	page := func(to int) string {
		if to == len(text) {
			return text[from:]
		}
		how := notKept
		if p.secret != "" {
			how = fmt.Sprintf("for the next, call %s with handle %s-%d-%d", PageTool, p.secret, row, to)
		}
		return fmt.Sprintf("%s\n[Cut to fit: bytes %d to %d of %d; %s.]", text[from:to], from, to, len(text), how)
	}
	const usualToken = 3 // bytes
	n := fit.Boundary(min(p.limit.Tokens, len(text))*usualToken, len(text)-from, func(n int) bool {
		return p.limit.count([]byte(page(breakBefore(text, from, from+n)))) <= p.limit.Tokens
	})
	to := breakBefore(text, from, from+max(n, 0))
	if to == from {
		return "", fault.AsError(fault.New(fault.LimitExceeded, "the budget of %d tokens is too small for any of the result", p.limit.Tokens))
	}
	return page(to), nil
}

// breakBefore returns where a page that may reach to ends: after a line of its last quarter, or else after a character.
func breakBefore(text string, from, to int) int {
	if to == len(text) {
		return to
	}
	near := to - (to-from)/4
	if line := strings.LastIndexByte(text[near:to], '\n'); line >= 0 {
		return near + line + 1
	}
	for to > from && !utf8.RuneStart(text[to]) {
		to--
	}
	return to
}
