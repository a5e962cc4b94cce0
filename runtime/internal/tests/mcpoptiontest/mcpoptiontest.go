// Package mcpoptiontest holds the MCP adapters to what docs/mcp.md says of their options. Each adapter's
// tests run it with their SDK's own server and client.
package mcpoptiontest

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Way is how a tool comes to answer in GCF.
type Way string

// The first two are for a server with Convert, and the others for one with an adapter.
const (
	Text       Way = "text"       // the handler writes a text block
	Structured Way = "structured" // the SDK makes structured content of the handler's output
	AddTool    Way = "AddTool"
	Wrap       Way = "Wrap"
)

var (
	converted = []Way{Text, Structured}
	adapted   = []Way{AddTool, Wrap}
	everyWay  = []Way{Text, Structured, AddTool, Wrap}
)

// Tool is a tool, whatever the SDK.
type Tool struct {
	Name          string
	Way           Way
	Input, Output []byte // schemas
	TakesMap      bool   // the handler's input is a map, and not a Query
	Options       []mcptool.Option
	Meta          map[string]any
	// Run is given the arguments in each form that a handler can find them in. The way Text sends the
	// text, and the others the listing.
	Run func(forms ...any) (Listing, string)
}

// Server is an SDK's server. It validates input and output, and lists [PageSize] tools at a time.
type Server interface {
	Convert(opts ...mcptool.Option)
	// Adapt makes the adapter.
	Adapt(opts ...mcptool.Option)
	Add(Tool)
	// Connect returns a new client, which lasts as long as the test.
	Connect(*testing.T) Client
}

// PageSize is small, so that a tool is not on the first page of the list.
const PageSize = 2

// Client is an SDK's client. Its results are read through their JSON.
type Client struct {
	List func(context.Context) (tools any, _ error)
	// Instructions are those that the server gave.
	Instructions string
	Call         func(ctx context.Context, tool string, arguments map[string]any) (result any, _ error)
}

// Query has a field for each added argument, to catch one that reaches the handler.
type Query struct {
	N        int    `json:"n"`
	Fields   any    `json:"fields,omitempty"`
	Format   any    `json:"format,omitempty"`
	PackRoot string `json:"pack_root,omitempty"`
	Token    any    `json:"seen_token,omitempty"`
}

// Listing is the output of every tool. A field that a selection leaves out is left out of its JSON too.
type Listing struct {
	Owner  any     `json:"owner,omitempty"`
	Issues []issue `json:"issues"`
}

type issue struct {
	ID    int    `json:"id,omitempty"`
	Title string `json:"title,omitempty"`
	State string `json:"state,omitempty"`
}

func listing(n int) (l Listing) {
	for i := 1; i <= n; i++ {
		l.Issues = append(l.Issues, issue{i, fmt.Sprintf("Shard %d fails to build on the naïve runner", i), "open"})
	}
	return l
}

func (l Listing) only(keep func(issue) issue) (kept Listing) {
	for _, i := range l.Issues {
		kept.Issues = append(kept.Issues, keep(i))
	}
	return kept
}

func id(i issue) issue { return issue{ID: i.ID} }

// Run runs each check in each way that it applies to. Over a stateless transport callers are anonymous,
// and the checks that depend on neither the caller nor the form of a schema run there only in the long form.
func Run(t *testing.T, newServer func() Server, stateless bool) {
	alike := []string{"Values", "Format", "HiddenField", "Pages", "PagesOfText", "Document", "Beside"}
	for _, check := range []struct {
		name string
		run  func(scene)
		ways []Way
	}{
		{"Schemas", schemas, everyWay},
		{"Values", values, everyWay},
		{"Format", format, everyWay},
		{"HiddenField", hiddenField, adapted},
		{"Switch", jsonSwitch, everyWay},
		{"KeepStructured", keepStructured, []Way{Structured, AddTool, Wrap}},
		{"Deltas", deltas, everyWay},
		{"DeltasUnderBudget", deltasUnderBudget, everyWay},
		{"Pages", pages, everyWay},
		{"PagesOfText", pagesOfText, []Way{Text}},
		{"PageOwner", pageOwner, everyWay},
		{"Primer", primer, everyWay},
		{"App", app, converted},
		{"Document", document, []Way{Text}},
		{"OutputSchema", outputSchema, []Way{Structured}},
		{"Beside", beside, adapted},
	} {
		if stateless && !testenv.Long() && slices.Contains(alike, check.name) {
			continue
		}
		for _, way := range check.ways {
			t.Run(check.name+"/"+string(way), func(t *testing.T) {
				check.run(scene{T: t, newServer: newServer, stateless: stateless, way: way})
			})
		}
	}
}
