package mcpwire

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// PageTool is the name of the tool that reads the rest of a cut answer, and PageToolJSON its entry in a list of tools.
const (
	PageTool     = "gcf_read_more"
	PageToolJSON = `{"name":"` + PageTool + `","description":"Read on in a result that was cut to fit. The tool that gave it is not run again. A handle expires some time after its last use.",` +
		`"inputSchema":{"type":"object","properties":{"handle":{"type":"string","description":"The handle in the cut result, exactly as it stands there"}},"required":["handle"]},` +
		`"annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true,"openWorldHint":false}}`
)

// answer is the stored record of a result that was cut. Its exported fields, in order, are the stored form; see package store.
type answer struct {
	Tool    string
	Text    string
	IsValue bool // Text is JSON, and otherwise prose
	AsJSON  bool // its pages are JSON too
	Tokens  int  // of a page
}

// A handle is the kind of its server, a secret, and where a page starts: at a place in the value
// (cQ7…2_5120) or at a row of its list (cQ7…2-40). A page of text adds the byte (cQ7…2_0-8000).
var handleForm = regexp.MustCompile(`^([a-z][A-Z2-7]{26,})(?:_(\d{1,10})|-(\d{1,9}))(?:-(\d{1,10}))?$`)

// position is where a page starts.
type position struct{ place, row, byte int }

// notKept stands for the secret of an answer that the store has refused.
const notKept = "-"

// readOn tells a model how to get the page after this one.
func readOn(secret, at string) string {
	switch secret {
	case "":
		return "for the others, make a narrower request if this tool allows one"
	case notKept:
		return "the rest could not be kept, so ask for less if you can"
	}
	return "for the next, call " + PageTool + " with handle " + secret + at
}

type readerKey struct{ kind byte }

// WithPages returns the context for a call of the PageTool, through which [ReadPage] finds s. A
// server can have both an adapter and a Converter, but only one handler for that tool.
func (s *Server) WithPages(ctx context.Context, request Request) context.Context {
	request.Tool = PageTool
	return context.WithValue(ctx, readerKey{s.kind}, call{Rules: s.all, Request: request, ctx: ctx})
}

var errLostPage = errors.New("the rest of that result is no longer kept, or the handle is miscopied; call the tool again that gave the result, unless it must not run twice")

// ReadPage is the handler of the PageTool. An error is for the client, as a tool error.
func ReadPage(ctx context.Context, arguments json.RawMessage) (string, error) {
	handle := handleForm.FindStringSubmatch(strings.TrimSpace(Split(strings.TrimSpace(string(arguments))).Text("handle")))
	if handle == nil {
		return "", errors.New("the argument handle must be the handle of a cut result, exactly as it stands there; if you have none, call the tool again")
	}
	c, ok := ctx.Value(readerKey{handle[1][0]}).(call)
	if !ok {
		return "", errLostPage
	}
	// The principal is found at the same depth of middleware as when the answer was cut.
	if c.server.kind == typed {
		c.ctx = ctx
	}
	c.identify()
	a, err := store.Load[answer](c.ctx, c.scoped(c.server.store, "page"), handle[1])
	if err != nil {
		return "", errLostPage
	}
	var at position
	for i, n := range []*int{&at.place, &at.row, &at.byte} {
		*n, _ = strconv.Atoi(handle[2+i]) // what is absent is zero
	}
	rules := c.server.rulesOf(a.Tool)
	p := pager{answer: a, layout: rules.layout, limit: Limit{a.Tokens, rules.limit(0).Count}, secret: handle[1]}
	page, err := p.page(at)
	if err == nil {
		c.parts = []*part{{text: page}}
		c.tally()
	}
	return page, err
}
