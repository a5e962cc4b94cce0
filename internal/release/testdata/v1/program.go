package v1

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Write returns a payload of each kind, by name.
func Write() (payloads map[string][]byte, err error) {
	payloads = map[string][]byte{}
	save := func(name string) func([]byte, error) {
		return func(data []byte, failure error) { payloads[name], err = data, errors.Join(err, failure) }
	}
	save("generic")(record().MarshalGCF())
	save("generic-3.5")(gcf.Marshal(record(), gcf.Spec35(), gcf.NoFlatten()))
	save("grouped")(gcf.Marshal(shelf(), gcf.GroupBy("aisle")))
	save("streamed")(streamShelf())
	save("graph")(comparison().AppendGCF(nil))
	save("graph-streamed")(streamCallers())
	save("graph-walled")(walled().MarshalGCF())

	session := graph.NewSession(graph.MaxSessionSymbols(100))
	save("session-1")(session.Marshal(callers()))
	save("session-2")(session.Marshal(laterCallers()))

	return payloads, errors.Join(err,
		converse(payloads, "set", shelf(), laterShelf(), laterShelf()),
		converse(payloads, "graph", callers(), laterCallers(), laterCallers()))
}

func streamShelf() ([]byte, error) {
	var out bytes.Buffer
	table := gcf.NewTableWriter[Stock](&out, "stock")
	var err error
	for _, row := range shelf() {
		err = errors.Join(err, table.Write(&row))
	}
	err = errors.Join(err, table.Close())
	return out.Bytes(), err
}

func streamCallers() ([]byte, error) {
	var out bytes.Buffer
	w := graph.NewWriter(&out, graph.Header{Tool: "callers"})
	err := errors.Join(
		w.WriteSymbol(graph.Symbol{QualifiedName: "shop.Pay", Kind: "function", Score: 0.75, Provenance: "index"}),
		w.WriteSymbol(graph.Symbol{QualifiedName: "shop.Cart.Close", Kind: "method", Score: 0.5, Provenance: "index", Distance: 1}),
		w.WriteEdge(graph.Edge{Source: "shop.Cart.Close", Target: "shop.Pay", Type: "calls"}),
		w.Close())
	return out.Bytes(), err
}

var replies = []string{"-full", "-delta", "-unchanged"}

// converse saves the replies to three queries.
func converse[T any](payloads map[string][]byte, name string, results ...T) error {
	producer, consumer := delta.NewProducer[T](delta.NoSizeGuard()).For("reader"), delta.NewConsumer[T]()
	for i, result := range results {
		data, err := producer.Respond(result, consumer.Root())
		if err != nil {
			return err
		}
		if _, err := consumer.Apply(data); err != nil {
			return err
		}
		payloads[name+replies[i]] = data
	}
	return nil
}

// Read checks that each payload holds the value that Write put there.
func Read(payloads map[string][]byte) (err error) {
	check := func(name string, want any, decode func(data []byte, v any) error) {
		got := reflect.New(reflect.TypeOf(want).Elem()).Interface()
		if failure := decode(payloads[name], got); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", name, failure))
		} else if !reflect.DeepEqual(got, want) {
			gotJSON, _ := json.Marshal(got)
			wantJSON, _ := json.Marshal(want)
			err = errors.Join(err, fmt.Errorf("%s: got %s, want %s", name, gotJSON, wantJSON))
		}
	}
	method := func(data []byte, v any) error { return v.(interface{ UnmarshalGCF([]byte) error }).UnmarshalGCF(data) }
	strictly := func(data []byte, v any) error {
		return gcf.Unmarshal(data, v, gcf.DisallowUnknownFields(), gcf.RequireComplete())
	}
	for _, decode := range []func([]byte, any) error{method, strictly} {
		check("generic", record(), decode)
		check("generic-3.5", record(), decode)
		check("grouped", new(shelf()), decode)
		check("graph", comparison(), decode)
		check("graph-streamed", callers(), decode)
		check("graph-walled", walled(), decode)
	}
	check("graph-streamed", &Outline{[]Function{*callers().Funcs[0], *callers().Funcs[1]}}, method)
	check("generic", record(), throughJSON)
	check("streamed", new(shelf()), readRows)

	receiver := graph.NewReceiver()
	check("session-1", callers(), receiver.Unmarshal)
	check("session-2", laterCallers(), receiver.Unmarshal)

	sets := delta.NewConsumer[Shelf]()
	for i, want := range []Shelf{shelf(), laterShelf(), laterShelf()} {
		check("set"+replies[i], &want, func(data []byte, v any) (err error) {
			*v.(*Shelf), err = sets.Apply(data)
			return err
		})
	}
	graphs := delta.NewConsumer[Callers]()
	for i, want := range []*Callers{callers(), laterCallers(), laterCallers()} {
		check("graph"+replies[i], want, func(data []byte, v any) (err error) {
			*v.(*Callers), err = graphs.Apply(data)
			want.Root = graphs.Root()
			return err
		})
	}
	return errors.Join(err, refuseCut(payloads["streamed"]), configureTools())
}

func throughJSON(data []byte, v any) error {
	text, err := gcf.ToJSON(data)
	if err != nil {
		return err
	}
	if data, err = gcf.FromJSON(text); err != nil {
		return err
	}
	return gcf.Unmarshal(data, v)
}

func readRows(data []byte, v any) error {
	for row, err := range gcf.Rows[Stock](bytes.NewReader(data), "stock") {
		if err != nil {
			return err
		}
		*v.(*Shelf) = append(*v.(*Shelf), row)
	}
	return nil
}

func refuseCut(data []byte) error {
	_, err := gcf.ToJSON(data[:len(data)/2], gcf.RequireComplete())
	if fault, ok := errors.AsType[*gcf.Error](err); !ok || !errors.Is(err, gcf.ErrTruncated) || fault.Code == "" {
		return fmt.Errorf("half a payload gave %v, want ErrTruncated", err)
	}
	return nil
}

func configureTools() error {
	options := []mcptool.Option{mcptool.Encoding(gcf.Spec35()), mcptool.Session(), mcptool.Deltas()}
	if mcptool.Primer(options...) == "" || mcptool.Primer(mcptool.JSON()) != "" {
		return errors.New("want a primer for GCF, and none for JSON")
	}
	return nil
}
