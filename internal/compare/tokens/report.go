package tokens

import (
	"context"
	"fmt"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// A Row is one measured value.
type Row struct {
	Name, Size string
	Counts
}

// A Conversation is ten answers in a row.
type Conversation struct {
	Name  string
	Turns []Turn
}

// A Report holds the figures of docs/tokens.md other than those of [Responses].
type Report struct {
	Server, Workloads []Row
	// Conversations starts with the one that is charted.
	Conversations []Conversation
	// Primer is the cost of telling a model about GCF.
	Primer int
}

// Measure makes the report.
func (c *Counter) Measure(ctx context.Context) (*Report, error) {
	w, err := netHTTP(ctx)
	if err != nil {
		return nil, err
	}
	r := new(Report)
	if err := c.tokens(&r.Primer, []byte(mcptool.Primer())); err != nil {
		return nil, err
	}
	r.Server, err = c.serverRows(ctx, w)
	if err != nil {
		return nil, err
	}
	for _, load := range workload.All() {
		counts, err := c.count(load.Payloads()[0])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", load.Name, err)
		}
		r.Workloads = append(r.Workloads, Row{Name: load.Name, Counts: counts})
	}
	for _, d := range []Drift{{Replaced: 50}, {Replaced: 5}, {Replaced: 125}, {Replaced: 250}, {Replaced: 50, Rescored: true}} {
		turns, err := converse(c, d.answers())
		if err != nil {
			return nil, fmt.Errorf("%v: %w", d, err)
		}
		r.Conversations = append(r.Conversations, Conversation{Name: d.String(), Turns: turns})
	}
	answers, err := exploration(ctx, w)
	if err != nil {
		return nil, err
	}
	turns, err := converse(c, answers)
	r.Conversations = append(r.Conversations, Conversation{Name: "Ten `symbol_context` queries on net/http", Turns: turns})
	return r, err
}

func (d Drift) String() string {
	name := fmt.Sprintf("%d%% of the symbols replaced", 100*d.Replaced/symbols)
	if d.Rescored {
		name += ", the rest rescored"
	}
	return name
}
