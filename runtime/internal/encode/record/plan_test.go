package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// layoutCase is a value and its payload without the first line, with ⏎ between the lines.
type layoutCase struct{ name, json, body string }

// checkLayouts also sees that each payload reads back as its value.
func checkLayouts(t *testing.T, profile string, cases []layoutCase, opts ...gcf.Option) {
	t.Helper()
	for _, c := range cases {
		got, err := gcf.FromJSON([]byte(c.json), opts...)
		if want := "GCF profile=" + profile + "\n" + strings.ReplaceAll(c.body, "⏎", "\n") + "\n"; string(got) != want {
			t.Errorf("%s: got %v\n%s\nwant\n%s", c.name, err, got, want)
		}
		back, err := gcf.ToJSON(got)
		if err == nil {
			err = jsontest.Equal(back, []byte(c.json))
		}
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

// repeated returns a JSON array of n values, each made from format and its number.
func repeated(n int, format string) string {
	values := make([]string, n)
	for i := range values {
		values[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
	}
	return "[" + strings.Join(values, ",") + "]"
}

func TestCanonicalLayouts(t *testing.T) {
	checkLayouts(t, "generic", []layoutCase{
		{"unlike maps make a table", `{"p":{"a":1},"q":{"key":2}}`, `## [2:]{_key,a,key}⏎p|1|~⏎q|~|2`},
		{"like objects are flattened", `[{"o":{"a":1,"p":{"b":2}}},{"o":null}]`, `## [2]{"o>a","o>p>b"}⏎1|2⏎-|-`},
		{"unlike ones are not", `[{"o":{"a":1,"b":2}},{"o":{"a":3}}]`, `## [2]{o}⏎@0 ^⏎.o {}⏎    a=1⏎    b=2⏎@1 ^⏎.o {}⏎    a=3`},
		{"inline schema", `[{"o":{"a":1,"b":2,"":3}},{"o":{"a":4,"b":5,"":6}}]`, `## [2]{o}⏎@0 ^{a,b,""}⏎1|2|3⏎@1 ^⏎4|5|6`},
		{"shared schema", `[{"t":[{"a":1}]},{"t":[{"a":2}]}]`, `## [2]{t}⏎@0 ^⏎.t [1]{a}⏎    1⏎@1 ^⏎.t [1]⏎    2`},
		{"unlike tables share none", `[{"t":[{"a":1}]},{"t":[{"b":2}]}]`, `## [2]{t}⏎@0 ^⏎.t [1]{a}⏎    1⏎@1 ^⏎.t [1]{b}⏎    2`},
		{"equal rows keep a cell", `[{"a":1,"b":2,"c>":3},{"a":1,"b":2,"c>":3}]`, `## [2]{a=1,b}⏎@0 2⏎."c>" =3⏎@1 2⏎."c>" =3`},
		{"fields apart keep their order", `[{"a":1,"x>":2},{"y>":3,"x>":4,"a":5}]`, `## [2]{a}⏎@0 1⏎."x>" =2⏎@1 5⏎."x>" =4⏎."y>" =3`},
	}, gcf.Canonical())
}

func TestCompactLayouts(t *testing.T) {
	checkLayouts(t, "generic", []layoutCase{
		{"unlike maps stay sections", `{"p":{"a":1,"b":2},"q":{"c":3,"d":4}}`, `## p⏎  a=1⏎  b=2⏎## q⏎  c=3⏎  d=4`},
		{"like maps make a table", `{"p":{"a":1,"b":2},"q":{"a":3,"b":4}}`, `## [2:]{key,a,b}⏎p|1|2⏎q|3|4`},
		{"one wide member makes a table", `{"p":{"a":1,"b":2,"c":3,"d":4,"e":5}}`, `## [1:]{key,a,b,c,d,e}⏎p|1|2|3|4|5`},
		{"unequal keys are flattened", `[{"o":{"a":1,"b":2}},{"o":{"a":3}},{"o":null}]`, `## [3]{"o>a","o>b"}⏎1|2⏎3|~⏎-|-`},
		{"null leaves are not", `[{"o":{"a":1,"b":2}},{"o":{"a":null}}]`, `## [2]{o}⏎@0 ^⏎.o {}⏎    a=1⏎    b=2⏎@1 ^⏎.o {}⏎    a=-`},
		{"few wide objects get an inline schema", repeated(2, `{"n":#,"statistics":{"a":#,"b":2,"c":3,"d":4,"e":5}}`), `## [2]{n,statistics}⏎@0 0|^{a,b,c,d,e}⏎0|2|3|4|5⏎@1 1|^⏎1|2|3|4|5`},
		{"empty array", `{"a":[]}`, `a[0]:`},
		{"constant in an attachment", `[{"n":1,"t":[{"a":1,"k":"x"},{"a":2,"k":"x"}]},{"n":2,"t":0}]`, `## [2]{n,t}⏎@0 1|^⏎.t [2]{a,k=x}⏎    1⏎    2⏎2|0`},
		{
			"wider shared schema", `[{"t":[{"first":1,"second":{"x":2}}]},{"t":[]},{"t":[{"first":3,"second":{"x":4},"z":5}]}]`,
			`## [3]{t}⏎@0 ^⏎.t [1]{first,"second>x",z}⏎    1|2|~⏎@1 ^⏎.t [0]⏎@2 ^⏎.t [1]⏎    3|4|5`,
		},
	}, gcf.Compact())
}

func TestDenseLayouts(t *testing.T) {
	checkLayouts(t, "dense", []layoutCase{
		{"members", `{"page":{"next":null,"sizes":[10,50]},"x-id":"[a]","e":[],"o":{}}`, `page={next=- sizes=[10,50]}⏎x-id="[a]"⏎e=[]⏎o={}`},
		{"root array", `[1,"a b","null",null,[]]`, `=[1,"a b","null",-,[]]`},
		{"keys that are no words", `{"m":{"a":1,"b c":"d e","@f":2,"404":[1],"@g":[1]}}`, `m={a=1,"b c":"d e","@f"=2,404=[1],"@g":[1]}`},
		{"numbers", `{"v":1.10,"big":[18446744073709551616,-0,1E400]}`, `v=1.10⏎big=[18446744073709551616,-0,1E400]`},
		{
			"paths, constants and cells", repeated(3, `{"number":#,"user":{"login":"u#","a>b":1},"repo":{"name":"acme"},"labels":["l#"]}`),
			`## [3]{number,user>login,user>"a>b"=1,repo={name=acme},labels}⏎0|u0|[l0]⏎1|u1|[l1]⏎2|u2|[l2]`,
		},
		{"equal rows keep a cell", repeated(3, `{"o":{"first":1,"second":2}}`), `## [3]{o>first=1,o>second}⏎2⏎2⏎2`},
		{"keyed constants", `{"a":{"kind":"x","size":1},"[b":{"kind":"x","size":2},"c":{"kind":"x","size":3}}`, `## [3:]{key,kind=x,size}⏎a|1⏎"[b"|2⏎c|3`},
		{
			"a table opens what holds it", `{"data":{"rows":` + repeated(4, `{"name":"n#","size":#,"rank":#}`) + `}}`,
			`## data⏎  ## rows [4]{name,size,rank}⏎  n0|0|0⏎  n1|1|1⏎  n2|2|2⏎  n3|3|3`,
		},
	}, gcf.Dense())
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
