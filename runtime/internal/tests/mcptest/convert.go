package mcptest

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// Listing is the value of every tool in [Conversions], and of a tool "adapted" that sends it as JSON.
var Listing = TableOf(Args{N: 20})

// Conversion is a tool with an output schema, what its handler returns, and what the client must get.
type Conversion struct {
	Tool      string
	Own, want Result
}

// ConvertOptions returns the options for a server with the tools of [Conversions].
func ConvertOptions() []mcptool.Option {
	return []mcptool.Option{mcptool.Skip("skipped"), mcptool.ForTool("kept", mcptool.KeepStructured()), mcptool.ForTool("switched", mcptool.JSON())}
}

// Conversions returns a tool for each kind of result.
func Conversions() []Conversion {
	compact, _ := json.Marshal(Listing)
	indented, _ := json.MarshalIndent(Listing, "", "  ")
	converted, _ := gcf.FromJSON(compact, gcf.Dense())
	text, payload := string(compact), string(converted)
	plain := func(texts ...string) Result { return Result{Texts: texts} }
	structured := func(texts ...string) Result { return Result{Texts: texts, Structured: true} }
	failed := Result{Texts: []string{text}, Structured: true, IsError: true}
	return []Conversion{
		{"text", plain("Found:", text, `{"ok":true}`), plain("Found:", payload, `{"ok":true}`)},
		{"both", structured(text), plain(payload)},
		{"indented", structured(string(indented)), plain(payload)},
		{"marked", structured("\ufeff" + text + "\r\n"), plain(payload)},
		{"structured", structured(), plain(payload)},
		{"summary", structured("Found 20."), structured("Found 20.")},
		{"failed", failed, failed},
		{"kept", structured(text), structured(payload)},
		{"skipped", structured(text), structured(text)},
		{"switched", structured(text), structured(text)},
	}
}

// CheckConversions calls each tool twice, since its handler returns the same result each time.
func CheckConversions(t *testing.T, c Client) {
	text, _ := json.Marshal(Listing)
	all := append(Conversions(), Conversion{Tool: "adapted", want: Result{Texts: []string{string(text)}}})
	schemas := listedSchemas(t, c)
	for _, conversion := range slices.Concat(all, all) {
		want := conversion.want
		got, err := c.Call(t.Context(), conversion.Tool, nil)
		if err != nil || !slices.Equal(got.Texts, want.Texts) || got.Structured != want.Structured || got.IsError != want.IsError {
			t.Errorf("%s: got %+v, %v; want %+v", conversion.Tool, got, err, want)
		}
		if has, listed := schemas[conversion.Tool]; !listed || has != slices.Contains([]string{"kept", "skipped", "switched"}, conversion.Tool) {
			t.Errorf("%s: listed %v, with an output schema %v", conversion.Tool, listed, has)
		}
	}
}

// listedSchemas reports for each tool whether it has an output schema.
func listedSchemas(t *testing.T, c Client) map[string]bool {
	listed, err := c.List(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var tools []struct {
		Name         string          `json:"name"`
		OutputSchema json.RawMessage `json:"outputSchema"`
	}
	text, _ := json.Marshal(listed)
	if err := json.Unmarshal(text, &tools); err != nil {
		t.Fatal(err)
	}
	schemas := map[string]bool{}
	for _, tool := range tools {
		schemas[tool.Name] = tool.OutputSchema != nil
	}
	return schemas
}
