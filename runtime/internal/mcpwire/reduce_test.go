package mcpwire_test

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// answer returns the text of a call whose input is its budget in bytes, or its error.
func answer(t *testing.T, out any, budget int, opts ...mcptool.Option) string {
	t.Helper()
	opts = append(opts, mcptool.Budget(func(n int) int { return n }, func(text []byte) int { return len(text) }))
	text, err := send(t, newTool[any](t, mcpwire.NewServer(nil), opts...), mcpwire.Request{}, budget, out)
	if err != nil {
		return err.Error()
	}
	return text
}

type account struct {
	ID    uint64 `json:"id"`
	Name  string `json:"name"`
	Token string `json:"token"`
}

type accounts struct {
	Items []account `json:"items"`
	Next  string    `json:"next"`
}

func accountsFrom(id uint64) accounts {
	list := accounts{Next: "c2"}
	for i := range uint64(50) {
		list.Items = append(list.Items, account{id + i, fmt.Sprint("user ", i), "hunter2"})
	}
	return list
}

func TestSelectionHoldsOnAGraph(t *testing.T) {
	g := graph.Payload{Symbols: []graph.Symbol{{QualifiedName: "auth.Check", Kind: "fn", Provenance: "secret.go"}}}
	for _, budget := range []int{0, 400} {
		text := answer(t, g, budget, mcptool.Encoding(gcf.Without("**.provenance")))
		if strings.Contains(text, "secret.go") || !strings.Contains(text, "auth.Check") {
			t.Errorf("budget %d: got %s", budget, text)
		}
	}
}

func TestBudgetAndSelectionHoldInEveryForm(t *testing.T) {
	const budget = 400
	for name, tt := range map[string]struct {
		out    accounts
		opt    mcptool.Option
		isJSON bool
	}{
		"GCF":      {accountsFrom(0), nil, false},
		"smaller":  {accountsFrom(0), mcptool.OnlyWhenSmaller(), false},
		"switch":   {accountsFrom(0), mcptool.JSON(), true},
		"fallback": {accountsFrom(math.MaxInt64 + 1), mcptool.Encoding(gcf.Compact()), true},
	} {
		text := answer(t, tt.out, budget, tt.opt, mcptool.Encoding(gcf.Without("**.token")))
		var got accounts
		err := gcf.Unmarshal([]byte(text), &got, gcf.AllowCut())
		if tt.isJSON {
			err = json.Unmarshal([]byte(text), &got)
		}
		n := len(got.Items)
		if err != nil || len(text) > budget || n < 2 || got.Next != "c2" || got.Items[n-1].ID != tt.out.Items[n-1].ID ||
			!strings.Contains(text, fmt.Sprintf("items has %d of 50 rows", n)) || strings.Contains(text, "hunter2") || strings.Contains(text, "offset") {
			t.Errorf("%s: %v\n%s", name, err, text)
		}
	}
}

func TestReducedJSON(t *testing.T) {
	type renamed struct {
		ID  uint64 `json:"id"`
		Key string `json:"api_key" gcf:"token"`
	}
	without, compact, asJSON := mcptool.Encoding(gcf.Without("token")), mcptool.Encoding(gcf.Compact()), mcptool.JSON()
	for _, tt := range [][2]string{
		{answer(t, account{1, "a", "hunter2"}, 0, without, mcptool.OnlyWhenSmaller()), `{"id":1,"name":"a"}`},
		{answer(t, account{1, "a", "hunter2"}, 20, without, asJSON), `{"id":1,"name":"a"}`},
		{answer(t, account{1, "a", "hunter2"}, 99, without, mcptool.OnlyWhenSmaller()), `{"id":1,"name":"a"}`},
		{answer(t, account{math.MaxUint64, "a", "hunter2"}, 0, without, compact), `{"id":18446744073709551615,"name":"a"}`},
		{answer(t, []any{renamed{1, "hunter2"}}, 0, without, asJSON), `[{"id":1}]`},
		{answer(t, renamed{math.MaxUint64, "hunter2"}, 0, without, compact), `{"id":18446744073709551615}`},
		{answer(t, account{}, 0, mcptool.Encoding(gcf.Fields("nam"))), "the tool has run"},
		{answer(t, accountsFrom(0).Items, 300, without, asJSON), `{"_cut":"Cut to fit: the list has `},
		{answer(t, accountsFrom(0), 5, asJSON), "the tool has run"},
		{answer(t, oneSymbol, 500), "GCF profile=graph budget=500"},
		{answer(t, oneSymbol, 200, asJSON), `{"`},
	} {
		if !strings.HasPrefix(tt[0], tt[1]) || strings.Contains(tt[0], "hunter2") {
			t.Errorf("got %s, want %s", tt[0], tt[1])
		}
	}
}

func TestSelectionChangesNothingElseInJSON(t *testing.T) {
	const value = `{"":["-","~","^","1","01","true","null","a\\b","a\"b"," a","é\n\u0001\u2028","",null,true,-1.5e-9,{},[]],"a|b":{"c":[[0]]}}`
	var got, want any
	text := answer(t, json.RawMessage(value), 0, mcptool.JSON(), mcptool.Encoding(gcf.Without("absent")))
	if json.Unmarshal([]byte(text), &got) != nil || json.Unmarshal([]byte(value), &want) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %s", text)
	}
}
