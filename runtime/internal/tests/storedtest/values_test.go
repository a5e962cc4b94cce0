package storedtest

import (
	"encoding/json"
	"fmt"
	"math"
	"net/netip"
	"strings"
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

func board() Board {
	b := Board{Total: 6, Cursor: "next"}
	for i := range 6 {
		login := []string{"ada", "grace"}[i%2]
		b.Issues = append(b.Issues, Issue{
			ID: i, URL: fmt.Sprint("https://api.example.com/repos/acme/engine/issues/", i), Title: fmt.Sprint("Fault ", i),
			Author: Author{login, "https://api.example.com/users/" + login, []string{"compilers", "analysis"}},
		})
	}
	return b
}

// laterBoard needs every member of a tree's delta.
func laterBoard() Board {
	was := board().Issues
	was[1].Labels = []string{"bug"}
	was[2] = Issue{ID: 2, Title: "Withdrawn", Labels: []string{"spam"}}
	return Board{Total: 7, Issues: []Issue{{ID: 9, Title: "New", Author: was[0].Author}, was[5], was[1], was[2], was[3], was[4]}}
}

// pricedBoard has a string that looks like a reference, so its references get another mark.
func pricedBoard() Board {
	b := board()
	b.Cursor = "$5"
	return b
}

// authors is a tree whose rows are the members of a map.
func authors(logins ...string) map[string]Author {
	all := map[string]Author{}
	for _, login := range logins {
		all[login] = Author{Login: login, Teams: []string{"compilers"}}
	}
	return all
}

func log() string { return strings.Repeat("a line of the log\n", 80) }
