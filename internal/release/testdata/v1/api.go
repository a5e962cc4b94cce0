package v1

import (
	"context"
	"net/http"
	"time"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// compiles is never called. It has the calls that the program does not make.
func compiles(ctx context.Context, count func([]byte) int) (data []byte, commit func(), err error) {
	var repairs []gcf.Repair
	options := []gcf.Option{
		gcf.Lenient(), gcf.ListRepairs(&repairs), gcf.Salvage(),
		gcf.MaxColumns(1), gcf.MaxDepth(1), gcf.MaxInputSize(1), gcf.MaxLineLength(1), gcf.MaxOutputSize(1),
		graph.DropDanglingEdges(), graph.NoRedeclare(), graph.LabeledCounts(),
		graph.MaxIdle(time.Hour), graph.MaxLifetime(time.Hour),
		delta.MaxStoreAge(time.Hour), delta.MaxStoreBytes(1), delta.ReanchorBySize(), delta.ReanchorEvery(1),
	}
	_ = gcf.Repair{Line: 1, Problem: ""}
	_ = gcf.Error{Code: "", Line: 1, Column: 1, Path: "", Declared: 1, Actual: 1}
	err = gcf.NewTableWriter[Stock](nil, "", options...).Flush()
	err = graph.NewWriter(nil, graph.Header{Budget: 1, PackRoot: ""}, options...).Flush()

	v := &graph.Payload{Tool: "", Budget: 1, Tokens: 1, PackRoot: "", Symbols: []graph.Symbol{}, Edges: []graph.Edge{{Status: ""}}}
	data, err = graph.Pack(v, 1, count, options...)
	session := graph.NewSession(options...)
	data, err = session.Pack(v, 1, count)
	data, commit, err = session.Prepare(v)
	data, commit, err = session.PreparePack(v, 1, count)
	if session.Size() > 0 && session.Transmitted("") {
		session.Reset()
	}

	err = delta.Check[graph.Payload]()
	producer := delta.NewProducer[*graph.Payload](options...).WithSession(session)
	data, commit, err = producer.Prepare(v, "")
	producer.Forget()
	delta.NewConsumer[graph.Payload](options...).UseReceiver(graph.NewReceiver(options...))

	format, err := mcptool.FormatFromEnv("")
	_ = []mcptool.Option{
		format, mcptool.MaxSessions(1), mcptool.OnlyWhenSmaller(),
		mcptool.Budget(func(Stock) int { return 1 }, count),
		mcptool.OnEncodeError(func(context.Context, string, error) {}),
		mcptool.Principal(func(context.Context, http.Header) string { return "" }),
	}
	mcptool.ResetSession(ctx)
	return data, commit, err
}
