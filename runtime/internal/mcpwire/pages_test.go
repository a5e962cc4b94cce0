package mcpwire_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

const pageBytes = 900

// converted is a server with one budget in bytes, as one caller sees it.
type converted struct {
	*testing.T
	*mcpwire.Converter
	request mcpwire.Request
}

func newConverted(t *testing.T, opts ...mcptool.Option) converted {
	c, err := mcpwire.NewConverter(append(opts, byteBudget(pageBytes)), new(sync.Map))
	if err != nil {
		t.Fatal(err)
	}
	return converted{T: t, Converter: c}
}

func (c converted) call(texts ...string) []string {
	c.Helper()
	result, err := plain.Reply(c.Context(), c.For("t"), c.request, mcpwire.Result[string]{Content: texts})
	sent := result.Content
	if err != nil || len(strings.Join(sent, "")) > pageBytes {
		c.Fatalf("got %q, %v", sent, err)
	}
	return sent
}

func (c converted) read(handle string) (string, error) {
	return mcpwire.ReadPage(c.WithPages(c.Context(), c.request), fmt.Appendf(nil, `{"handle":%q}`, handle))
}

var nextHandle = regexp.MustCompile(`for the next, call gcf_read_more with handle ([\w-]+)`)

// follow returns a page and those after it.
func (c converted) follow(page string) []string {
	c.Helper()
	pages := []string{page}
	for found := nextHandle.FindStringSubmatch(page); found != nil; found = nextHandle.FindStringSubmatch(page) {
		var err error
		page, err = c.read(found[1])
		if err != nil || len(page) > pageBytes {
			c.Fatalf("got %q, %v", page, err)
		}
		pages = append(pages, page)
	}
	return pages
}

func (c converted) text(first string) (whole string) {
	for _, page := range c.follow(first) {
		part, _, _ := strings.Cut(page, "\n[Cut to fit:")
		whole += part
	}
	return whole
}

func asJSON(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

func TestPagesOfRowsAddUp(t *testing.T) {
	const beyondInt64 = 1 << 63
	for _, tt := range []struct {
		first  uint64
		format string
	}{{0, ""}, {0, "json"}, {beyondInt64, ""}} {
		c, want := newConverted(t, mcptool.Encoding(gcf.Without("**.token"))), accountsFrom(tt.first)
		want.Items = slices.Concat(want.Items, want.Items, want.Items)
		c.request.Added.Format = tt.format
		sent := c.call("Found them.", asJSON(want), "That is all.")
		if len(sent) != 3 || sent[0] != "Found them." || sent[2] != "That is all." {
			t.Fatalf("got %q", sent)
		}
		var rows []account
		for _, page := range c.follow(sent[1]) {
			decode := func(data []byte, v any) error { return gcf.Unmarshal(data, v, gcf.AllowCut()) }
			if tt.format == "json" {
				decode = json.Unmarshal
			}
			var got accounts
			if err := decode([]byte(page), &got); err != nil || got.Next != want.Next {
				t.Fatalf("%v in %s", err, page)
			}
			rows = append(rows, got.Items...)
		}
		if !slices.EqualFunc(rows, want.Items, func(a, b account) bool { return a == account{b.ID, b.Name, ""} }) {
			t.Errorf("%+v: got %v", tt, rows)
		}
	}
}

func TestPagesOfTextAddUp(t *testing.T) {
	c := newConverted(t)
	for _, prose := range []string{strings.Repeat("a line of the log\n", 300), strings.Repeat("日本語", 900), strings.Repeat("\n\x80", 900), strings.Repeat("\x80", 2000), "[" + strings.Repeat("x", 3000)} {
		if got := c.text(c.call(prose)[0]); got != prose {
			t.Errorf("got %q", got)
		}
	}
}

func TestManyBlocksBecomeOne(t *testing.T) {
	c, want := newConverted(t), accountsFrom(0).Items
	var blocks []string
	for _, row := range want {
		blocks = append(blocks, asJSON(row))
	}
	var rows []account
	for _, page := range c.follow(strings.Join(c.call(blocks...), "")) {
		var got []account
		if err := gcf.Unmarshal([]byte(page), &got, gcf.AllowCut()); err != nil {
			t.Fatal(err)
		}
		rows = append(rows, got...)
	}
	if !slices.Equal(rows, want) {
		t.Errorf("got %v", rows)
	}
	lines := slices.Repeat([]string{"A line of the log."}, 200)
	if got := c.text(strings.Join(c.call(lines...), "")); got != strings.Join(lines, "\n") {
		t.Errorf("got %q", got)
	}
}

func TestPagesAreTheirCallersAlone(t *testing.T) {
	c := newConverted(t)
	callers := []mcpwire.Request{{}, {User: "first"}, {User: "second"}, from(c.Server, 1), from(c.Server, 2)}
	for i, owner := range callers {
		c.request = owner
		handle := nextHandle.FindStringSubmatch(c.call(asJSON(accountsFrom(1 << 40)))[0])[1]
		for j, reader := range callers {
			c.request = reader
			if _, err := c.read(handle); (err == nil) != (i == j) {
				t.Errorf("caller %d reads the page of %d: %v", j, i, err)
			}
		}
		c.request = owner
		for _, wrong := range []string{"", "junk", handle + "000", handle + "-99999", "t" + handle[1:], "cAAAAA" + handle[6:]} {
			if page, err := c.read(wrong); err == nil || !strings.Contains(err.Error(), "call the tool again") {
				t.Errorf("%q: got %q, %v", wrong, page, err)
			}
		}
	}
}

func TestAnswerThatCannotBeKeptSaysSo(t *testing.T) {
	var reported error
	c := newConverted(t, mcptool.UseStore(delta.NewMemoryStore(delta.MaxStoreBytes(100)), func(_ context.Context, err error) { reported = err }))
	for _, text := range []string{asJSON(accountsFrom(1 << 40)), strings.Repeat("prose ", 500)} {
		reported = nil
		if page := c.call(text)[0]; !strings.Contains(page, "could not be kept") || strings.Contains(page, "handle") || reported == nil || errors.Is(reported, delta.ErrNotStored) {
			t.Errorf("got %s, and the hook %v", page, reported)
		}
	}
}
