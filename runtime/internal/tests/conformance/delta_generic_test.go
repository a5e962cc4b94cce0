package conformance

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func init() {
	operations["generic-pack-root"] = runSetRoot
	operations["generic-delta"] = runSetDelta
	operations["generic-delta-decode"] = runSetApply
	operations["generic-delta-verify"] = runSetApply
	operations["generic-delta-session"] = runSetSession
}

type keyedRows = []map[string]json.RawMessage

type keyedSet struct {
	Name, Key string
	Fields    []string
	Rows      keyedRows
}

// These types have the columns and the table names of the fixtures.
type (
	cell  = json.RawMessage
	order struct {
		ID       cell `json:"id" gcf:",key"`
		Total    cell `json:"total"`
		Status   cell `json:"status"`
		Customer cell `json:"customer"`
	}
	shortOrder struct {
		ID     cell `json:"id" gcf:",key"`
		Total  cell `json:"total"`
		Status cell `json:"status"`
	}
	orderTotal struct {
		ID    cell `json:"id" gcf:",key"`
		Total cell `json:"total"`
	}
	person struct {
		ID     cell `json:"id" gcf:",key"`
		Name   cell `json:"name"`
		Status cell `json:"status"`
	}
	article struct {
		SKU  cell `json:"sku" gcf:",key"`
		Name cell `json:"name"`
		Qty  cell `json:"qty"`
	}
	square struct {
		ID cell `json:"id" gcf:",key"`
		V  cell `json:"v"`
	}
	measure struct {
		ID cell `json:"id" gcf:",key"`
		X  cell `json:"x"`
	}
	ordersOf[Row any] struct {
		Rows []Row `json:"orders"`
	}
	rowsOf[Row any] struct {
		Rows []Row `json:"rows"`
	}
)

var responders = map[string]func(*testing.T, any, string, []gcf.Option) ([]byte, error){
	"{id,total,status,customer}":       respondAs[[]order],
	"orders{id,total,status,customer}": respondAs[ordersOf[order]],
	"rows{id,total,status,customer}":   respondAs[rowsOf[order]],
	"orders{id,total,status}":          respondAs[ordersOf[shortOrder]],
	"{id,total}":                       respondAs[[]orderTotal],
	"{id,name,status}":                 respondAs[[]person],
	"{sku,name,qty}":                   respondAs[[]article],
	"{id,v}":                           respondAs[[]square],
	"{id,x}":                           respondAs[[]measure],
}

func respondAs[T any](t *testing.T, v any, priorRoot string, opts []gcf.Option) ([]byte, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return delta.NewProducer[T](opts...).Respond(*parsed[T](t, data), priorRoot)
}

// respond returns the reply of a producer whose type has the columns of k.
func (k keyedSet) respond(t *testing.T, priorRoot string, opts ...gcf.Option) []byte {
	t.Helper()
	table := fmt.Sprintf("%s{%s}", k.Name, strings.Join(k.Fields, ","))
	if responders[table] == nil {
		t.Fatalf("there is no type for %s", table)
	}
	var v any = k.Rows
	if k.Name != "" {
		v = map[string]any{k.Name: k.Rows}
	}
	reply, err := responders[table](t, v, priorRoot, opts)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

// holdingSet returns a consumer that has taken a full payload. It verifies all columns, whichever its type has.
func holdingSet(t *testing.T, full []byte) *delta.Consumer[[]order] {
	t.Helper()
	c := delta.NewConsumer[[]order]()
	if _, err := c.Apply(full); err != nil {
		t.Fatal(err)
	}
	return c
}

// withoutAdvice drops the two optional fields that a producer of sets does not write.
func withoutAdvice(payload string) string {
	return regexp.MustCompile(` (tool|savings)=\S+`).ReplaceAllString(payload, "")
}

func runSetRoot(t *testing.T, f *fixture) {
	info, err := gcf.Inspect(parsed[keyedSet](t, f.Input).respond(t, ""))
	if err != nil {
		t.Fatal(err)
	}
	f.wantBytes(t, []byte(info.PackRoot))
}

type keyedDelta struct {
	BaseRoot, NewRoot, Key string
	Fields                 []string
	Added, Changed         keyedRows
	Removed                []json.RawMessage
}

// runSetDelta has a producer send the described changes. The fixtures name their base only by its root,
// so it is taken from a fixture that has its rows.
func runSetDelta(t *testing.T, f *fixture) {
	d, opts := parsed[keyedDelta](t, f.Input), []gcf.Option{delta.NoSizeGuard(), delta.UseStore(delta.NewMemoryStore(), nil)}
	fixtures := loadFixtures(t)
	source := fixtures[slices.IndexFunc(fixtures, func(f *fixture) bool {
		return strings.Contains(f.name, "002_verify_apply") && f.operation() == "generic-delta-verify"
	})]
	base := parsed[struct{ Base keyedSet }](t, source.Input).Base
	c, want := holdingSet(t, base.respond(t, "", opts...)), text(t, f.Expected)
	if _, err := c.Apply([]byte(want)); err != nil {
		t.Fatal(err)
	}
	next := base
	next.Rows = nil
	for _, row := range base.Rows {
		if i := slices.IndexFunc(d.Changed, func(r map[string]cell) bool { return slices.Equal(r[d.Key], row[d.Key]) }); i >= 0 {
			row = d.Changed[i]
		}
		if !slices.ContainsFunc(d.Removed, func(key cell) bool { return slices.Equal(key, row[d.Key]) }) {
			next.Rows = append(next.Rows, row)
		}
	}
	next.Rows = append(next.Rows, d.Added...)
	if d.BaseRoot == d.NewRoot {
		// A consumer takes an empty delta, but a producer says that nothing has changed.
		want = fmt.Sprintf("GCF profile=generic unchanged=true pack_root=%s count=%d\n", d.NewRoot, len(base.Rows))
	}
	if got := string(next.respond(t, d.BaseRoot, opts...)); got != withoutAdvice(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// payload spells a described delta, with each cell as JSON. For these fixtures that is valid GCF.
func (d keyedDelta) payload(newRoot string) string {
	out := fmt.Sprintf("GCF profile=generic delta=true base_root=%s new_root=%s key=%s\n", d.BaseRoot, newRoot, d.Key)
	section := func(name string, fields []string, rows keyedRows) {
		out += fmt.Sprintf("## %s [%d]{@%s}\n", name, len(rows), strings.Join(fields, ","))
		for _, row := range rows {
			var cells []string
			for _, field := range fields {
				cells = append(cells, string(row[field]))
			}
			out += strings.Join(cells, "|") + "\n"
		}
	}
	var removed keyedRows
	for _, key := range d.Removed {
		removed = append(removed, map[string]cell{d.Key: key})
	}
	section("added", d.Fields, d.Added)
	section("changed", d.Fields, d.Changed)
	section("removed", []string{d.Key}, removed)
	return out
}

// runSetApply takes the delta from a payload or from a description.
func runSetApply(t *testing.T, f *fixture) {
	in := parsed[struct {
		Base                  keyedSet
		Delta                 *keyedDelta
		Wire, ExpectedNewRoot string
	}](t, f.Input)
	if in.Delta != nil {
		in.Wire = in.Delta.payload(in.ExpectedNewRoot)
	}
	c := holdingSet(t, in.Base.respond(t, ""))
	if _, err := c.Apply([]byte(in.Wire)); !f.settlesFault(t, err) {
		f.wantBytes(t, []byte(c.Root()))
	}
}

func runSetSession(t *testing.T, f *fixture) {
	in := parsed[struct {
		Base    keyedSet
		Updates []keyedSet
		Policy  struct {
			Mode string
			N    int
		}
	}](t, f.Input)
	expected := parsed[struct {
		InitialFull string
		Emissions   []struct{ Wire string }
	}](t, f.Expected)
	policies := map[string]gcf.Option{"fixedN": delta.ReanchorEvery(in.Policy.N), "sizeGuard": delta.ReanchorBySize()}
	opts := []gcf.Option{delta.NoSizeGuard(), policies[in.Policy.Mode], delta.UseStore(delta.NewMemoryStore(), nil)}
	full := in.Base.respond(t, "", opts...)
	c, got, want := holdingSet(t, full), []string{string(full)}, []string{withoutAdvice(expected.InitialFull)}
	for i, update := range in.Updates {
		reply := update.respond(t, c.Root(), opts...)
		if _, err := c.Apply(reply); err != nil {
			t.Fatalf("%v\n%s", err, reply)
		}
		got, want = append(got, string(reply)), append(want, withoutAdvice(expected.Emissions[i].Wire))
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
