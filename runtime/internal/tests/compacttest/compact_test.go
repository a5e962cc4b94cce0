package compacttest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func lines(text string) string { return strings.ReplaceAll(text, "⏎", "\n") + "\n" }

func TestCompactLayouts(t *testing.T) {
	for _, c := range []struct{ name, json, body string }{
		{"unlike maps stay sections", `{"p":{"a":1,"b":2},"q":{"c":3,"d":4}}`, `## p⏎  a=1⏎  b=2⏎## q⏎  c=3⏎  d=4`},
		{"like maps make a table", `{"p":{"a":1,"b":2},"q":{"a":3,"b":4}}`, `## [2:]{key,a,b}⏎p|1|2⏎q|3|4`},
		{"one wide member makes a table", `{"p":{"a":1,"b":2,"c":3,"d":4,"e":5}}`, `## [1:]{key,a,b,c,d,e}⏎p|1|2|3|4|5`},
		{"unequal keys are flattened", `[{"o":{"a":1,"b":2}},{"o":{"a":3}},{"o":null}]`, `## [3]{"o>a","o>b"}⏎1|2⏎3|~⏎-|-`},
		{"null leaves are not", `[{"o":{"a":1,"b":2}},{"o":{"a":null}}]`, `## [2]{o}⏎@0 ^⏎.o {}⏎    a=1⏎    b=2⏎@1 ^⏎.o {}⏎    a=-`},
		{"empty array", `{"a":[]}`, `a[0]:`},
		{"constant in an attachment", `[{"n":1,"t":[{"a":1,"k":"x"},{"a":2,"k":"x"}]},{"n":2,"t":0}]`, `## [2]{n,t}⏎@0 1|^⏎.t [2]{a,k=x}⏎    1⏎    2⏎2|0`},
		{
			"wider shared schema", `[{"t":[{"first":1,"second":{"x":2}}]},{"t":[]},{"t":[{"first":3,"second":{"x":4},"z":5}]}]`,
			`## [3]{t}⏎@0 ^⏎.t [1]{first,"second>x",z}⏎    1|2|~⏎@1 ^⏎.t [0]⏎@2 ^⏎.t [1]⏎    3|4|5`,
		},
	} {
		if got, want := survives(t, json.RawMessage(c.json), gcf.Compact()), "GCF profile=generic\n"+lines(c.body); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, want)
		}
	}
}

func TestRaggedRowsStayLinear(t *testing.T) {
	rows := testenv.Size(3000, 100_000)
	for name, format := range map[string]string{"rows": `{"k%d":0}`, "objects": `{"o":{"k%d":0}}`, "tables": `{"t":[{"k%d":0}]}`} {
		var text strings.Builder
		for i := range rows {
			fmt.Fprintf(&text, ","+format, i)
		}
		input := "[" + text.String()[1:] + "]"
		for _, option := range []gcf.Option{gcf.Compact(), gcf.Dense(), gcf.References()} {
			if out, err := gcf.FromJSON([]byte(input), option); err != nil || len(out) > 3*len(input) {
				t.Errorf("%s: %d bytes of JSON give %d, %v", name, len(input), len(out), err)
			}
		}
	}
}

func TestCompactAvoidsTablesOverTheColumnLimit(t *testing.T) {
	text := []byte(`[{"a":1,"b":2,"c":{"x":1,"y":2,"z":3}},{"a":3,"b":4,"c":{"x":4,"y":5,"z":6}}]`)
	for limit := 1; limit <= 5; limit++ {
		payload, err := gcf.FromJSON(text, gcf.Compact(), gcf.MaxColumns(limit))
		if err == nil {
			_, err = gcf.ToJSON(payload, gcf.MaxColumns(limit))
		}
		if err != nil {
			t.Errorf("limit %d: %v\n%s", limit, err, payload)
		}
	}
}
