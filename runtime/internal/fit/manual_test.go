package fit_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// TestManual takes the steps of docs/smaller.md, and holds its figures and outputs true.
func TestManual(t *testing.T) {
	issues, err := os.ReadFile(testenv.Shared(t, "responses", "github", "issues.json"))
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile("../../../docs/smaller.md")
	if err != nil {
		t.Fatal(err)
	}
	o200k := codec.NewO200kBase()
	count := func(text []byte) int {
		n, _ := o200k.Count(string(text))
		return n
	}
	shows := func(text string) {
		t.Helper()
		if !strings.Contains(string(page), text) {
			t.Errorf("the page lacks:\n%s", text)
		}
	}
	step := func(out []byte, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		shows(strings.Replace(fmt.Sprintf("**%d,%03d tokens", count(out)/1000, count(out)%1000), "**0,", "**", 1))
	}

	out, err := gcf.FromJSON(issues, gcf.References())
	step(out, err)

	out, err = gcf.FromJSON(issues, gcf.References(), gcf.Without("**.*_url", "**.node_id"), gcf.DropEmpty())
	step(out, err)

	fields := gcf.Fields("number", "title", "user.login", "created_at", "body")
	out, err = gcf.FromJSON(issues, gcf.References(), fields)
	step(out, err)

	out, err = gcf.FromJSON(issues, gcf.References(), fields, gcf.Budget(2000, count))
	step(out, err)
	shows(strings.Join(strings.SplitAfter(string(out), "\n")[:3], "   "))

	h, err := gcf.Inspect(out)
	if err == nil && h.Offset+h.Rows < h.Total {
		out, err = gcf.FromJSON(issues, gcf.References(), fields, gcf.Budget(2000, count), gcf.Offset(h.Offset+h.Rows))
	}
	step(out, err)

	out, err = gcf.FromJSON(issues, gcf.References(), gcf.Fields("number", "title", "user.login", "created_at"))
	step(out, err)

	_, err = gcf.FromJSON(issues, gcf.Without("**.*_url"), gcf.Fields("user.name"))
	shows(fmt.Sprint(err))
}
