package storedtest

import (
	"encoding/json"
	"math"
	"net/netip"
	"time"
)

func record() *Record {
	lines := []Line{{SKU: "A-1", Unit: "box", Tags: []string{"red", "a,b"}}, {SKU: "42", Unit: "box"}}
	lines[0].Size.W, lines[0].Size.H, lines[1].Size.W, lines[1].Size.H = 2, 3, 5, 8
	return &Record{
		Name: "café | \"two\"\nlines", Live: true, Offset: math.MinInt64, Port: 8080, Ratio: 0.1, Price: 1e21,
		Amount: "12.5", Placed: time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC),
		Blob: []byte{0, 1, 255}, Octets: []Octet{7, 8}, Hash: math.MaxUint64,
		Raw: json.RawMessage(`{"a":[1,null]}`), Host: netip.MustParseAddr("192.0.2.1"),
		Extra:  map[string]any{"n": int64(1), "list": []any{"x", 0.5, true}},
		Corner: [2]int{-1, 1}, Labels: map[string]int{"b": 2, "a key": 1}, Lines: lines, Audit: &Audit{Revision: 3},
	}
}

// shelf is in the order both of its keys and of its aisles.
func shelf() Shelf {
	return Shelf{{"a1", "paint", 4, ""}, {"b2", "paint", 9, "fragile"}, {"c3", "tools", 0, ""}}
}

func laterShelf() Shelf {
	return Shelf{{"b2", "paint", 7, "fragile"}, {"c3", "tools", 0, ""}, {"d4", "tools", 1, ""}}
}

func callers() *Callers {
	return &Callers{
		Tool: "callers",
		Funcs: []*Function{
			{"shop.Pay", "function", 0.75, "index", 0},
			{"shop.Cart.Close", "method", 0.5, "index", 1},
		},
		Calls: []Call{{"shop.Cart.Close", "shop.Pay", "calls", ""}},
	}
}

func laterCallers() *Callers {
	v := callers()
	v.Funcs = append(v.Funcs, &Function{"shop.main", "function", 0.25, "guess", 2})
	v.Calls = append(v.Calls, Call{"shop.main", "shop.Cart.Close", "calls", ""})
	return v
}

// comparison fills every role.
func comparison() *Callers {
	v := laterCallers()
	v.Budget, v.Tokens, v.Root, v.Calls[1].Status = 500, 64, "sha256:0123", "added"
	return v
}
