package tokens

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

const (
	calls   = 10
	symbols = 500
)

// A Turn is the cost of one answer of a conversation, or of several.
type Turn struct {
	Counts
	// Session is GCF through a session, and Stacked is deltas on top of that.
	Session, Stacked int
}

func (t Turn) plus(u Turn) Turn {
	return Turn{t.Counts.plus(u.Counts), t.Session + u.Session, t.Stacked + u.Stacked}
}

func total(turns []Turn) (sum Turn) {
	for _, t := range turns {
		sum = sum.plus(t)
	}
	return sum
}

// A Drift says how each answer of a conversation differs from the one before.
type Drift struct {
	// Replaced symbols give way to new ones, which take over their edges.
	Replaced int
	// Rescored gives the other symbols new scores.
	Rescored bool
}

// answers starts from the benchmark's graph of 500 symbols and 200 edges. New symbols come from its
// other payloads, and never return once they have left.
func (d Drift) answers() []*workload.CallGraph {
	payloads := workload.Graphs(symbols).Payloads()
	var unused []workload.Node
	seen := map[string]bool{}
	for _, p := range payloads {
		for _, s := range p.(*workload.CallGraph).Symbols {
			if !seen[s.Name] {
				seen[s.Name], unused = true, append(unused, s)
			}
		}
	}
	unused = unused[symbols:]

	random := rand.New(rand.NewPCG(3, 4))
	all := []*workload.CallGraph{payloads[0].(*workload.CallGraph)}
	for len(all) < calls {
		g := *all[len(all)-1]
		g.Symbols, g.Edges = slices.Clone(g.Symbols), slices.Clone(g.Edges)
		if d.Rescored {
			for i := range g.Symbols {
				g.Symbols[i].Score = float64(1+random.IntN(100)) / 100
			}
		}
		successor := map[string]string{}
		for _, i := range random.Perm(symbols)[:d.Replaced] {
			successor[g.Symbols[i].Name] = unused[0].Name
			g.Symbols[i], unused = unused[0], unused[1:]
		}
		for i, e := range g.Edges {
			g.Edges[i].Source, g.Edges[i].Target = cmp.Or(successor[e.Source], e.Source), cmp.Or(successor[e.Target], e.Target)
		}
		all = append(all, &g)
	}
	return all
}

// converse counts a series of graphs, with every option at its default. It reads each reply back,
// so that no saving can come from leaving something out.
func converse[G any](c *Counter, answers []*G) ([]Turn, error) {
	session, receiver := graph.NewSession(), graph.NewReceiver()
	producer, consumer := delta.NewProducer[*G]().WithSession(graph.NewSession()), delta.NewConsumer[*G]()
	var turns []Turn
	for i, answer := range answers {
		counts, errCount := c.count(answer)
		inSession, errSession := session.Marshal(answer)
		stacked, errStacked := producer.Respond(answer, consumer.Root())
		if err := errors.Join(errCount, errSession, errStacked); err != nil {
			return nil, err
		}
		received := new(G)
		applied, err := consumer.Apply(stacked)
		err = errors.Join(err, receiver.Unmarshal(inSession, received))
		if err != nil {
			return nil, err
		}
		t := Turn{Counts: counts}
		if err := errors.Join(sameGraph(answer, received), sameGraph(answer, applied), c.tokens(&t.Session, inSession), c.tokens(&t.Stacked, stacked)); err != nil {
			return nil, fmt.Errorf("call %d: %w", i+1, err)
		}
		turns = append(turns, t)
	}
	return turns, nil
}

// sameGraph ignores order, which is not part of a graph.
func sameGraph[G any](sent, received *G) error {
	var sets [2][]string
	for i, g := range []*G{sent, received} {
		var p graph.Payload
		data, err := gcf.Marshal(g)
		err = errors.Join(err, p.UnmarshalGCF(data))
		if err != nil {
			return err
		}
		for _, s := range p.Symbols {
			sets[i] = append(sets[i], fmt.Sprint(s))
		}
		for _, e := range p.Edges {
			sets[i] = append(sets[i], fmt.Sprint(e))
		}
		slices.Sort(sets[i])
	}
	if !slices.Equal(sets[0], sets[1]) {
		return errors.New("the reader got another graph than was sent")
	}
	return nil
}
