package gcf_test

import (
	"fmt"
	"log"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type Review struct {
	Verdict  string    `json:"verdict" gcf:",required"`
	Comments []Comment `json:"comments"`
}

type Comment struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Fix  string `json:"fix,omitempty"`
}

func ExamplePrompt() {
	prompt, err := gcf.Prompt[Review]()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(prompt)
	// Output:
	// Answer only in fenced GCF, like this with your values:
	//
	// ```
	// GCF profile=generic
	// verdict=foo
	// ## comments [2]{file,line,fix}
	// xyz|7|omega
	// alpha|8|sigma
	// ```
	//
	// [N] is the exact count; end an empty list at [0].
	// JSON-quote strings unless plain words: "a|b", "42", "true", "".
	// Optional (~ in a cell, else omit): fix.
	// Required: verdict.
}
