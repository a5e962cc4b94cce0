package reply

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit/estimate"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// PageTool is the name of the tool that reads the rest of a cut answer, and PageToolJSON its entry in a list of tools.
const (
	PageTool     = "gcf_read_more"
	PageToolJSON = `{"name":"` + PageTool + `","description":"Read on in a result that was cut to fit. The tool that gave it is not run again. A handle expires some time after its last use.",` +
		`"inputSchema":{"type":"object","properties":{"handle":{"type":"string","description":"The handle in the cut result, exactly as it stands there"}},"required":["handle"]},` +
		`"annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true,"openWorldHint":false}}`
)

// answer is the record of a result that was cut.
type answer struct {
	Tool    string
	Text    string
	IsValue bool // Text is JSON, and otherwise prose
	AsJSON  bool // its pages are JSON too
	Tokens  int  // of a page
}

// Code implements store.Record.
func (a *answer) Code(c *store.Coder) {
	c.Strings(&a.Tool, &a.Text)
	c.Bool(&a.IsValue)
	c.Bool(&a.AsJSON)
	store.Number(c, &a.Tokens)
}

// A handle is the kind of its server and a secret, the row at which a page starts, and for a page of
// text the byte: cQ7…2-40 or cQ7…2-0-8000.
var handleForm = regexp.MustCompile(`^([a-z][A-Z2-7]{26,})-(\d{1,9})(?:-(\d{1,10}))?$`)

// HasPages reports whether the server needs the PageTool.
func (s *common) HasPages() bool { return s.settings.Pages.Tokens > 0 }

func (l Limit) count(text []byte) int {
	if l.Count == nil {
		return estimate.High(text)
	}
	return l.Count(text)
}

func (l Limit) total(texts []string) (sum int) {
	for _, text := range texts {
		sum += l.count([]byte(text))
	}
	return sum
}

func (l Limit) exceededBy(texts []string) bool { return l.Tokens > 0 && l.total(texts) > l.Tokens }

// cut returns the first page of the texts of a result that is over its limit, and keeps the rest. Each part
// that is cut goes into its largest block, and the others are emptied.
func (c *call) cut(ctx context.Context, texts []string, blocks []Block, limit Limit) ([]string, error) {
	parts, share := limit.partsToCut(texts, blocks)
	sent := slices.Clone(texts)
	for _, part := range parts {
		var whole []string
		for _, i := range part {
			whole, sent[i] = append(whole, texts[i]), ""
		}
		a := answer{Tool: c.tool, AsJSON: c.wantsJSON(), Tokens: limit.Tokens}
		a.Text, a.IsValue = joined(whole)
		p := pager{rules: c.Rules, answer: &a, limit: Limit{share, limit.Count}, secret: c.newSecret()}
		if c.keep(ctx, p.secret, &a) != nil {
			p.secret = ""
		}
		first, err := p.rows(0)
		if err != nil {
			return sent, err
		}
		sent[slices.MaxFunc(part, func(i, j int) int { return len(texts[i]) - len(texts[j]) })] = first
	}
	return sent, nil
}

func (c *call) newSecret() string { return string(c.server.kind) + rand.Text() }

func (c *call) keep(ctx context.Context, secret string, a *answer) error {
	shelf, done := c.shelf(c.server.shelf, "page")
	defer done()
	return store.Create(ctx, shelf, secret, a)
}

// joined returns the JSON of the value of a block, or that of a list of the values of several. If one
// holds no value, it returns their text.
func joined(texts []string) (_ string, isValue bool) {
	values := make([]string, len(texts))
	for i, text := range texts {
		// A payload that is cut already stays text, since its value lacks the line that says how to read on.
		if h, err := gcf.Inspect([]byte(text)); err == nil && h.Profile != gcf.ProfileGraph && !h.Cut {
			decoded, _ := gcf.ToJSON([]byte(text))
			text = string(decoded)
		}
		value := containerIn(text)
		// A number beyond GCF has pages of JSON. Anything else that GCF refuses would not survive being cut.
		if _, err := gcf.FromJSON(value, gcf.Compact()); err != nil && (!hasCode(err, fault.OutOfRange) || !json.Valid(value)) {
			return strings.Join(texts, "\n"), false
		}
		values[i] = string(value)
	}
	if len(values) == 1 {
		return values[0], true
	}
	return "[" + strings.Join(values, ",") + "]", true
}

type readerKey struct{ kind byte }

// pageReader returns a page. ctx is that of the PageTool's handler.
type pageReader func(ctx context.Context, secret string, row, from int) (string, error)

// WithPages returns the context for a call of the PageTool, through which [ReadPage] finds s. A
// server can have both an adapter and a Converter, but only one handler for that tool.
func (s *common) WithPages(outer context.Context, request Request) context.Context {
	return context.WithValue(outer, readerKey{s.kind}, pageReader(func(ctx context.Context, secret string, row, from int) (string, error) {
		// The principal is found at the same depth of middleware as when the answer was cut.
		if s.kind == converted {
			ctx = outer
		}
		c := s.all.newCall(PageTool, request)
		c.identify(ctx)
		shelf, _ := c.shelf(s.shelf, "page")
		a, err := store.Load[answer](ctx, shelf, secret)
		if err != nil {
			return "", errLostPage
		}
		rules := s.rulesOf(a.Tool)
		p := pager{rules: rules, answer: a, limit: Limit{a.Tokens, rules.pageCount()}, secret: secret}
		page, err := p.at(row, from)
		if err == nil {
			c.tally(ctx, func() []string { return nil }, []string{page})
		}
		return page, err
	}))
}

var errLostPage = errors.New("the rest of that result is no longer kept, or the handle is miscopied; call the tool again that gave the result, unless it must not run twice")

// ReadPage is the handler of the PageTool. An error is for the client, as a tool error.
func ReadPage(ctx context.Context, arguments json.RawMessage) (string, error) {
	var given struct{ Handle string }
	_ = json.Unmarshal(arguments, &given) // what is no string is no handle
	parts := handleForm.FindStringSubmatch(strings.TrimSpace(given.Handle))
	if parts == nil {
		return "", fmt.Errorf("the argument handle must be the handle of a cut result, exactly as it stands there; if you have none, call the tool again")
	}
	read, ok := ctx.Value(readerKey{parts[1][0]}).(pageReader)
	if !ok {
		return "", errLostPage
	}
	row, _ := strconv.Atoi(parts[2])
	from, err := strconv.Atoi(parts[3])
	if err != nil {
		from = -1
	}
	return read(ctx, parts[1], row, from)
}

// pageCount returns the counter of the tool's pages.
func (r *Rules) pageCount() func([]byte) int {
	if b := r.settings.Budget; b != nil && b.Count != nil {
		return b.Count
	}
	return r.settings.Pages.Count
}
