package interop

import (
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

var sessions = format{
	name:     "session",
	values:   500,
	generate: sessionTrial,
	layouts:  map[string]string{"IDs that go on from an earlier payload": `\A.*\n## \w+\n@[1-9] \w`},
	exemptions: []exemption{{"a bare reference", sdkReads, func(tr *trial) bool {
		return strings.Contains(strings.Join(tr.Ours, ""), "  # previously transmitted\n")
	}}},
}

type sessionInput struct {
	// The SDK does not sort the payloads of a session, so it gets them in order.
	Graphs []graph.Payload `json:"graphs"`
	Want   []graph.Payload `json:"want"`
}

func sessionTrial(t *testing.T, r random) *trial {
	// The SDK never declares a symbol again, so scores change only where gcfgen is told not to either.
	opts, drifts := []gcf.Option{gcf.Spec35()}, r.oneIn(2)
	if drifts {
		opts = append(opts, graph.NoRedeclare())
	}
	var in sessionInput
	var ours []string
	session, pool := graph.NewSession(opts...), r.addSymbols(nil, 8)
	ids, sent := map[string]int{}, map[string]float64{}
	for range 2 + r.IntN(2) {
		r.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
		g := graph.Payload{Tool: r.word(), Budget: pick(r, 0, 900), PackRoot: pick(r, "", "sha256:0a1b")}
		g.Symbols = slices.Clone(pool[:r.IntN(min(len(pool), 4)+1)])
		for i := range g.Symbols {
			g.Symbols[i].Distance = r.distance()
			if drifts {
				g.Symbols[i].Score = r.score()
			}
		}
		g.Edges = r.edges(g.Symbols)
		data, err := session.Marshal(&g)
		must(t, err)
		g = sorted(g, ids)
		want := onWire(g)
		for i, s := range want.Symbols {
			if score, ok := sent[s.QualifiedName]; ok {
				want.Symbols[i].Score = score
			}
			sent[s.QualifiedName] = want.Symbols[i].Score
		}
		ours, in.Graphs, in.Want = append(ours, string(data)), append(in.Graphs, g), append(in.Want, want)
	}
	return &trial{Input: in, Ours: ours, read: in.read}
}

func (in sessionInput) read(payloads []string) error {
	receiver := graph.NewReceiver()
	for i, want := range in.Want {
		var got graph.Payload
		if err := receiver.Unmarshal([]byte(payloads[i]), &got); err != nil {
			return err
		}
		if err := sameGraph(got, want); err != nil {
			return err
		}
	}
	return nil
}
