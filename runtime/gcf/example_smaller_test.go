package gcf_test

import "github.com/gcfgen/gcfgen/runtime/gcf"

const pulls = `{"total":3,"items":[
	{"number":7,"title":"Add a cache","user":{"login":"ada","html_url":"https://example.com/ada"},"labels":[]},
	{"number":8,"title":"Drop the cache","user":{"login":"grace","html_url":"https://example.com/grace"},"labels":["perf"]},
	{"number":9,"title":"Add it again","user":{"login":"ada","html_url":"https://example.com/ada"},"labels":[]}]}`

func ExampleFields() {
	show(gcf.FromJSON([]byte(pulls), gcf.Fields("items.number", "items.user.login")))
	// Output:
	// GCF profile=generic
	// ## items [3]{number,"user>login"}
	// 7|ada
	// 8|grace
	// 9|ada
}

func ExampleWithout() {
	show(gcf.FromJSON([]byte(pulls), gcf.Without("**.*_url", "items.title"), gcf.DropEmpty()))
	// Output:
	// GCF profile=generic
	// total=3
	// ## items [3]{number,"user>login",labels}
	// 7|ada|~
	// @1 8|grace|^
	// .labels [1]: perf
	// 9|ada|~
}

func ExampleBudget() {
	bytes := func(payload []byte) int { return len(payload) }
	show(gcf.FromJSON([]byte(pulls), gcf.Budget(270, bytes)))
	// Output:
	// GCF profile=generic cut=true rows=1 total=3
	// # Cut to fit: items has 1 of 3 rows; for the next, ask again with offset 1.
	// total=3
	// ## items [1]{number,title,"user>login","user>html_url",labels}
	// @0 7|Add a cache|ada|https://example.com/ada|^
	// .labels [0]
}
