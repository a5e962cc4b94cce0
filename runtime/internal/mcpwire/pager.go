package mcpwire

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// pager writes the pages of an answer. Those of a value are values, and those of prose are text.
type pager struct {
	*answer
	layout []gcf.Option
	limit  Limit // of this page; the first may have less than the others
	secret string
	note   string
	root   *node
}

func tooSmall(limit Limit) error {
	return fmt.Errorf("the budget of %d tokens is too small for any of the result", limit.Tokens)
}

// usualToken is a first guess at the bytes of a token.
const usualToken = 3

func (p *pager) page(at position) (string, error) {
	if !p.IsValue {
		return p.textPage(p.Text, at)
	}
	value, _ := minify(p.Text)
	root := &node{Member: Member{Value: cmp.Or(value, p.Text)}}
	root.to, p.root = len(root.Value), root
	if at.row > 0 {
		// A stored handle may add a byte to a row. That counts in a text which is not kept, so the row is sent from its start.
		at = position{place: p.placeOfRow(at.row)}
	}
	if seam, _ := p.seam(root, at.place, true); seam != at.place || seam >= root.to {
		return "", errLostPage
	}
	if at.byte == 0 {
		var page string
		end := at.place + fit.Boundary(p.limit.Tokens*usualToken, root.to-at.place, func(n int) bool {
			text := p.valuePage(at.place, at.place+n)
			fits := p.limit.fits(text)
			if fits {
				page = text
			}
			return fits
		})
		// A first page that shares the budget may be all note, since the next has more room.
		if end > at.place || end == at.place && p.limit.Tokens < p.Tokens {
			return page, nil
		}
	}
	// Not even one scalar fits beside the names that lead to it. Text needs the least room.
	if at.place == 0 {
		return p.textPage(p.Text, at)
	}
	return p.textPage(root.between(at.place, root.to), at)
}

// valuePage returns the page from one place to about another.
func (p *pager) valuePage(from, to int) string {
	root := p.root
	_, start := p.seam(root, from, true)
	to, end := p.seam(root, to, false)
	text := p.write(root.between(from, to))
	var cut header.Cut
	var says []string
	if from > 0 && (start != end || to == root.to) {
		says = append(says, start.describe(from, to, &cut))
	}
	if to < root.to {
		says = append(says, end.describe(from, to, &cut), readOn(p.secret, fmt.Sprint("_", to)))
	} else if says != nil {
		says = append(says, "this is the last page")
	}
	if says == nil {
		return annotate(text, p.note)
	}
	if strings.HasPrefix(text, "GCF ") {
		text = strings.Replace(text, "\n", string(cut.Append(nil))+"\n", 1)
	}
	return annotate(annotate(text, p.note), "Cut to fit: "+strings.Join(says, "; ")+".")
}

// write returns a value in the format of the pages, or as JSON if it has no other.
func (p *pager) write(value string) string {
	if !p.AsJSON {
		if payload, err := gcf.FromJSON([]byte(value), p.layout...); err == nil {
			return string(payload)
		}
	}
	return value
}

func (p *pager) textPage(text string, at position) (string, error) {
	from := at.byte
	if from >= len(text) {
		return "", errLostPage
	}
	page := func(to int) string {
		if to == len(text) {
			return text[from:]
		}
		how := readOn(p.secret, fmt.Sprintf("_%d-%d", at.place, to))
		return fmt.Sprintf("%s\n[Cut to fit: bytes %d to %d of %d; %s.]", text[from:to], from, to, len(text), how)
	}
	n := fit.Boundary(min(p.limit.Tokens, len(text))*usualToken, len(text)-from, func(n int) bool {
		return p.limit.fits(page(breakBefore(text, from, from+n)))
	})
	to := breakBefore(text, from, from+max(n, 0))
	if to == from {
		return "", tooSmall(p.limit)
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
	for least := max(from, to-utf8.UTFMax+1); to > least && !utf8.RuneStart(text[to]); {
		to--
	}
	return to
}
