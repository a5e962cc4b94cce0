package lawtest

import (
	"fmt"
	"log"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// These show the rules of docs/tags.md, which quotes some of them.

func show(v any) {
	out, err := gcf.Marshal(v)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(string(out))
}

func Example_options() {
	type Account struct {
		ID    uint64   `gcf:"id,string"`
		Note  string   `gcf:"note,omitempty"`
		Roles []string `gcf:"roles,omitzero"`
	}
	show(Account{ID: 42, Roles: []string{}})
	// Output:
	// GCF profile=generic
	// id="42"
	// roles[0]:
}

func Example_embedded() {
	type Audit struct {
		By string `json:"by"`
	}
	type Page struct {
		Title string `json:"title"`
		*Audit
	}
	show([]Page{{"Home", &Audit{By: "ada"}}, {"Draft", nil}})
	// Output:
	// GCF profile=generic
	// ## [2]{title,by}
	// Home|ada
	// Draft|~
}

func Example_graph() {
	show(Callers{
		Tool:  "callers",
		Funcs: []Function{{"app.Run", "function", 0.9, "lsp", "run.go"}, {"app.main", "function", 0.5, "lsp", "main.go"}},
		Calls: []Call{{From: "app.main", To: "app.Run", How: "calls"}},
	})
	// Output:
	// GCF profile=graph tool=callers symbols=2 edges=1
	// ## targets
	// @0 fn app.Run 0.90 lsp
	// @1 fn app.main 0.50 lsp
	// ## edges [1]
	// @0<@1 calls
}
