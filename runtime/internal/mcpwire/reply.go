package mcpwire

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// Request is what an SDK knows of a call.
type Request struct {
	Tool       string
	Arguments  json.RawMessage
	Added      Added
	Connection any    // the key that [Server.Open] was given, if the call has a connection
	User       string // whom the SDK has authenticated, if anyone
	Header     http.Header
}

// Result is a tool's result. B is an SDK's type for a block of content.
type Result[B any] struct {
	Content    []B
	Structured any
	Meta       any
	IsError    bool
	// Output, from a typed handler, becomes the first block and any structured content, unless the result is an error.
	Output *Output
}

// Blocks gives access to an SDK's blocks, whose JSON must be that of the protocol. It returns a copy of a text
// block or an embedded resource with another text, and the text that it had. In place of the zero B it returns
// a new text block. For any other block the old text is "", and the copy is not used.
type Blocks[B any] func(block B, text string) (_ B, old string)

// part is a block of text, or several that are the rows of one list.
type part struct {
	from, to int    // its blocks in the content; none if it is new, and then it goes first
	label    string // the JSON of its blocks without their text
	own      string // its text as the server wrote it
	text     string // as it is to be sent

	json string  // its value without space, or "" for prose; see also call.jsonOf
	out  *Output // its value, if that is typed
	note string  // a line for the model that goes with the value

	verbatim bool // its JSON is a document's text, or a program reads it
	selected bool // it has lost members, so its own text cannot be sent
	fitted   bool // it has been written within the budget
}

// isValue reports whether a part may be written in another form. Encoding finds out if its JSON is valid.
func (p *part) isValue() bool { return p.out != nil || p.json != "" && !p.verbatim }

// call is one result on its way through the steps.
type call struct {
	*Rules
	Request
	ctx   context.Context
	scope string // of the caller's state; see call.identify
	limit Limit

	isError bool // the tool has failed, so only the budget holds

	parts      []*part
	structured *part      // the structured content, if it is sent on and says what the parts do not
	fields     []string   // the model's selection
	names      *fileNames // see call.readsDocument
}

// Reply returns what is sent for a result, which it does not change. An error is for the client, as a tool error.
func (sdk Blocks[B]) Reply(ctx context.Context, rules *Rules, request Request, own Result[B]) (Result[B], error) {
	if rules.switchedOff() || own.Output == nil && isForApp(own.Meta) {
		return own, nil
	}
	if own.IsError {
		own.Output = nil
	}
	c := &call{Rules: rules, Request: request, ctx: ctx, isError: own.IsError, limit: rules.limit(cmp.Or(own.Output, &Output{}).tokens)}
	c.identify()
	if own.Output != nil {
		c.parts, own.Structured = []*part{{out: own.Output}}, nil
		if !c.DropsStructured() {
			own.Structured = own.Output.Pointer
		}
	}
	for i, block := range own.Content {
		if label, text := sdk(block, ""); text != "" {
			c.add(i, Marshal(label), text)
		}
	}
	err := c.classify(&own.Structured, len(own.Content))
	for _, step := range []func() error{c.selectMembers, c.encode, c.fit} {
		if err == nil {
			err = step()
		}
	}
	if err != nil {
		return own, fmt.Errorf("the tool has run, but its result cannot be sent: %w", err)
	}
	if s := c.structured; s != nil && s.text != s.own {
		own.Structured = json.RawMessage(asObject(s.text))
	}
	if !own.IsError {
		c.tally()
	}
	own.Content = sdk.written(own.Content, c.parts)
	return own, nil
}

// written returns the content with the texts of the parts. One that has changed stands in its first block.
func (sdk Blocks[B]) written(content []B, parts []*part) []B {
	sent := append([]B{}, content...)
	for _, p := range slices.Backward(parts) {
		var block B
		if p.to > 0 {
			block = content[p.from]
		}
		if p.text == "" {
			sent = slices.Delete(sent, p.from, p.to)
		} else if p.text != p.own || p.to == 0 {
			block, _ = sdk(block, p.text)
			sent = slices.Replace(sent, p.from, p.to, block)
		}
	}
	return sent
}

// asObject returns a text as structured content, which has to be an object.
func asObject(text string) string {
	if !json.Valid([]byte(text)) {
		text = Marshal(text)
	}
	if strings.HasPrefix(text, "{") {
		return text
	}
	return `{"result":` + text + `}`
}

// report tells the hook that a result cannot be encoded, if that is so.
func (c *call) report(err error) error {
	if err != nil && c.settings.OnError != nil {
		c.settings.OnError(c.ctx, c.Tool, err)
	}
	return err
}

// tally tells the hook what the result would have cost, and what it costs.
func (c *call) tally() {
	if c.settings.OnConvert == nil {
		return
	}
	before, after := 0, 0
	for _, p := range c.parts {
		if p.out != nil {
			p.own = Marshal(p.out.Pointer)
		}
		before, after = before+c.settings.cost(p.own), after+c.settings.cost(p.text)
	}
	c.settings.OnConvert(c.ctx, c.Tool, before, after)
}
