package mcpoptiontest

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Tokens are counted as bytes, so that a page's size is plain.
const (
	pageTool  = "gcf_read_more"
	pageBytes = 600
)

func byteCount(text []byte) int { return len(text) }

var (
	budget     = mcptool.DefaultBudget(pageBytes, byteCount)
	nextHandle = regexp.MustCompile(`for the next, call gcf_read_more with handle ([\w-]+)`)
)

func (s scene) header(text string) gcf.Header {
	s.Helper()
	h, err := gcf.Inspect([]byte(text))
	s.must(err)
	return h
}

func deltas(s scene) {
	for _, c := range []struct {
		name   string
		fields []string
		keep   func(issue) issue
		change string // the kind of the answer to a changed row
	}{
		{"whole", nil, func(i issue) issue { return i }, gcf.KindDelta},
		{"fields", []string{"issues.id", "issues.title"}, func(i issue) issue { return issue{ID: i.ID, Title: i.Title} }, gcf.KindDelta},
		{"fields without the change", []string{"issues.id", "issues.state"}, func(i issue) issue { return issue{ID: i.ID, State: i.State} }, gcf.KindUnchanged},
		{"fields without the key", []string{"issues.title"}, func(i issue) issue { return issue{Title: i.Title} }, gcf.KindFull},
	} {
		s.run(c.name, func(s scene) {
			s = s.start(Tool{Options: all})
			consumer, token := delta.NewConsumer[Listing](), ""
			ask := func(fields []string, want Listing) (kind string) {
				s.Helper()
				text := s.text(toolName, args{"fields": fields, "pack_root": consumer.Root(), "seen_token": token})
				got, err := consumer.Apply([]byte(text))
				s.must(err)
				s.equal("value", got, want)
				token = s.header(text).SeenToken
				s.equal("has a token", token != "", s.stateless)
				return s.header(text).Kind
			}
			s.equal("first", ask(c.fields, listing(30).only(c.keep)), gcf.KindFull)
			s.equal("again", ask(c.fields, listing(30).only(c.keep)), gcf.KindUnchanged)
			changed := listing(30)
			changed.Issues[7].Title = "Renamed"
			s.returns(changed, "")

			if c.change == gcf.KindDelta {
				other := s
				other.client = s.server.Connect(s.T)
				text := other.text(toolName, args{"fields": c.fields, "pack_root": consumer.Root()})
				s.equal("for another caller with the root", s.header(text).Kind, gcf.KindFull)
			}
			s.equal("changed", ask(c.fields, changed.only(c.keep)), c.change)

			// The root of one selection must not pass for that of another.
			ask(idsOnly, changed.only(id))
			ask(nil, changed)
		})
	}
}

func deltasUnderBudget(s scene) {
	s = s.start(Tool{Options: keyed}, budget)
	pages := s.paged(toolName, nil)
	s.equal("root of a cut result", s.header(pages[0]).PackRoot, "")
	s.equal("pages", s.sum("gcf", pages), listing(30))
	s.returns(listing(3), "")
	h := s.header(s.text(toolName, nil))
	s.equal("a result that fits", s.header(s.text(toolName, args{"pack_root": h.PackRoot, "seen_token": h.SeenToken})).Kind, gcf.KindUnchanged)
}

// follow returns a page and those that its handle leads to.
func (s scene) follow(first string) []string {
	s.Helper()
	pages := []string{first}
	for len(pages) < 100 {
		handle := nextHandle.FindStringSubmatch(pages[len(pages)-1])
		if handle == nil {
			return pages
		}
		pages = append(pages, s.text(pageTool, args{"handle": handle[1]}))
	}
	s.Fatal("the pages do not end")
	return nil
}

// paged returns the pages of a call, which must be several and each within the budget.
func (s scene) paged(tool string, arguments args) []string {
	s.Helper()
	pages := s.follow(s.text(tool, arguments))
	if len(pages) < 2 || slices.ContainsFunc(pages, func(page string) bool { return len(page) > pageBytes }) {
		s.Fatalf("want several pages of at most %d bytes, got %q", pageBytes, pages)
	}
	return pages
}

func (s scene) sum(format string, pages []string) (whole Listing) {
	s.Helper()
	for _, page := range pages {
		whole.Issues = append(whole.Issues, s.decode(format, page).Issues...)
	}
	return whole
}

func pages(s scene) {
	var before, after atomic.Int64
	s = s.start(Tool{Options: choices}, budget, mcptool.OnConvert(func(_ context.Context, _ string, was, is int) {
		before.Add(int64(was))
		after.Add(int64(is))
	}))
	s.listed(pageTool)
	for _, c := range []struct {
		format string
		fields []string
		want   Listing
	}{
		{"gcf", nil, listing(30)},
		{"json", nil, listing(30)},
		{"gcf", idsOnly, listing(200).only(id)},
		{"json", idsOnly, listing(70).only(id)},
	} {
		own := listing(len(c.want.Issues))
		s.returns(own, "")
		pages, sent := s.paged(toolName, args{"format": c.format, "fields": c.fields}), 0
		s.equal(fmt.Sprint(c.format, c.fields), s.sum(c.format, pages), c.want)
		s.equal("runs", len(s.takeCalls()), 1)
		for _, page := range pages {
			sent += gcf.EstimateTokens([]byte(page))
		}
		s.equal("tokens before", int(before.Swap(0)), gcf.EstimateTokens([]byte(jsonOf(own))))
		s.equal("tokens after", int(after.Swap(0)), sent)
	}
	s.run("no limit for one tool", func(s scene) {
		s = s.start(Tool{Options: options{mcptool.DefaultBudget(0, nil)}}, budget)
		s.equal("value", s.decode("gcf", s.text(toolName, nil)), listing(30))
	})
}

func pagesOfText(s scene) {
	s = s.start(Tool{}, budget)
	joined := func(pages []string) (whole string) {
		for _, page := range pages {
			text, _, _ := strings.Cut(page, "\n[Cut to fit:")
			whole += text
		}
		return whole
	}
	prose := strings.Repeat("Ünïcode 😀 without a line's end. ", 40) + strings.Repeat("A line.\n", 100)
	s.returns(Listing{}, prose)
	s.equal("prose", joined(s.paged(toolName, nil)), prose)

	long := Listing{Issues: []issue{{ID: 1, Title: prose}}}
	s.returns(long, "")
	title := ""
	for _, part := range s.sum("gcf", s.paged(toolName, nil)).Issues {
		s.equal("the row of a part", part.ID, 1)
		title += part.Title
	}
	s.equal("a long string", title, prose)
	s.equal("runs", len(s.takeCalls()), 2)
}

func pageOwner(s scene) {
	s = s.start(Tool{}, budget)
	pages := s.paged(toolName, nil)
	handle := nextHandle.FindStringSubmatch(pages[0])[1]
	other := s
	other.client = s.server.Connect(s.T)
	if s.stateless {
		s.equal("for an anonymous caller with the handle", other.text(pageTool, args{"handle": handle}), pages[1])
	} else {
		other.refused(pageTool, args{"handle": handle}, "call the tool again")
	}
	for _, wrong := range []string{"", "page 2", handle[:1] + strings.Repeat("A", 26) + "-1"} {
		s.refused(pageTool, args{"handle": wrong}, "call the tool again")
	}
	s.equal("read again", s.text(pageTool, args{"handle": handle}), pages[1])
}

// beside checks that Convert and an adapter share the page tool, and each leaves the other's tools alone.
func beside(s scene) {
	shared := append(options{budget}, choices...)
	convert, adapt := Server.Convert, Server.Adapt
	for name, steps := range map[string][]func(Server, ...mcptool.Option){"Convert first": {convert, adapt}, "adapter first": {adapt, convert}} {
		s.run(name, func(s scene) {
			s.server = s.newServer()
			for _, step := range steps {
				step(s.server, shared...)
			}
			s.client = s.server.Connect(s.T)
			for _, way := range []Way{Structured, s.way} {
				tool := string(way)
				s.handler = s.add(Tool{Name: tool, Way: way})
				s.equal("arguments of "+tool, len(s.listed(tool).InputSchema.Properties), len([]string{"n", "fields", "format"}))
				for _, format := range []string{"gcf", "json"} {
					s.equal("pages of "+tool, s.sum(format, s.paged(tool, args{"n": 1, "format": format})), listing(30))
					s.handlerSaw(args{"n": 1})
				}
			}
			s.equal("arguments of the page tool", len(s.listed(pageTool).InputSchema.Properties), 1)
		})
	}
}
