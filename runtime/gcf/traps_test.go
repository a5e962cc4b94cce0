package gcf_test

// These tests pin what the specification leaves open, or where following it to
// the letter loses data. A payload is shown without its first line, and with ⏎
// for a line feed.

import (
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type layoutCase struct{ name, json, body string }

func genericPayload(body string) string {
	return "GCF profile=generic\n" + strings.ReplaceAll(body, "⏎", "\n") + "\n"
}

// checkLayouts checks the canonical bytes of each value, and that they give the value back.
func checkLayouts(t *testing.T, cases []layoutCase, opts ...gcf.Option) {
	t.Helper()
	for _, tt := range cases {
		t.Run(tt.name, func(t *testing.T) {
			want := genericPayload(tt.body)
			if got, err := gcf.FromJSON([]byte(tt.json), append(opts, gcf.Canonical())...); err != nil || string(got) != want {
				t.Errorf("FromJSON(%s): %v\n got:\n%s\nwant:\n%s", tt.json, err, got, want)
			}
			back, err := gcf.ToJSON([]byte(want))
			if err == nil {
				err = jsontest.Equal(back, []byte(tt.json))
			}
			if err != nil {
				t.Errorf("ToJSON: %v", err)
			}
		})
	}
}

func TestChoiceOfTable(t *testing.T) {
	checkLayouts(t, []layoutCase{
		{"disjoint keys", `[{"a":1},{"b":2}]`, `## [2]{a,b}⏎1|~⏎~|2`},
		{"columns in first-seen order", `[{"b":1},{"a":2,"b":3}]`, `## [2]{b,a}⏎1|~⏎3|2`},
		{"only empty objects", `[{},{}]`, `## [2]⏎@0 {}⏎@1 {}`},
		{"only names with an arrow", `[{"a>b":1}]`, `## [1]⏎@0 {}⏎  "a>b"=1`},
		{"a null element", `[{"a":1},null]`, `## [2]⏎@0 {}⏎  a=1⏎@1 =-`},
		{"keyed with an empty member", `{"p":{},"q":{"y":2}}`, `## [2:]{key,y}⏎p|~⏎q|2`},
		{"one member is not keyed", `{"p":{"y":2}}`, `## p⏎  y=2`},
		{"empty members are not keyed", `{"p":{},"q":{}}`, `## p⏎## q`},
		{"arrow members are not keyed", `{"p":{"a>b":1},"q":{}}`, `## p⏎  "a>b"=1⏎## q`},
		{"member keys are quoted as values", `{"1":{"x":1},"a b":{"x":2},"-":{"x":3},"~":{"x":4}}`, `## [4:]{key,x}⏎"1"|1⏎a b|2⏎"-"|3⏎"~"|4`},
		{"key label avoids the columns", `{"p":{"key":1},"q":{"_key":2}}`, `## [2:]{__key,key,_key}⏎p|1|~⏎q|~|2`},
	})
}

func TestNamesWithAnArrow(t *testing.T) {
	checkLayouts(t, []layoutCase{
		{"scalar attachment", `[{"a>b":1,"c":2},{"c":3}]`, `## [2]{c}⏎@0 2⏎."a>b" =1⏎3`},
		{"null attachment", `[{"a>b":null,"c":2}]`, `## [1]{c}⏎@0 2⏎."a>b" =-`},
		{"after the other attachments", `[{"a>b":[1],"c":[2]}]`, `## [1]{c}⏎@0 ^⏎.c [1]: 2⏎."a>b" [1]: 1`},
		{"beside the path of the same name", `[{"a":{"b":1},"a>b":2}]`, `## [1]{"a>b"}⏎@0 1⏎."a>b" =2`},
		{"in a keyed table", `{"p":{"x":1},"q":{"a>b":{"c":2}}}`, `## [2:]{key,x}⏎p|1⏎@1 q|~⏎."a>b" {}⏎    c=2`},
	})
}

func TestFlattening(t *testing.T) {
	cases := []layoutCase{
		{"one row and one key", `[{"a":{"x":1}}]`, `## [1]{"a>x"}⏎1`},
		{"leaves in the first value's order", `[{"a":{"x":1,"y":2}},{"a":{"y":3,"x":4}}]`, `## [2]{"a>x","a>y"}⏎1|2⏎4|3`},
		{"null and absent stay distinct", `[{"a":null},{},{"a":{"x":1,"y":2}}]`, `## [3]{"a>x","a>y"}⏎-|-⏎~|~⏎1|2`},
		{"inner object of nulls", `[{"a":{"b":{"x":null},"c":1}}]`, `## [1]{"a>b>x","a>c"}⏎-|1`},
		{"null member named like the column", `[{"b":{"b":null,"c":{"d":1}}}]`, `## [1]{"b>b","b>c>d"}⏎-|1`},
		{"not when every leaf is null", `[{"a":{"x":null}}]`, `## [1]{a}⏎@0 ^⏎.a {}⏎    x=-`},
		{"not when one row's leaves are null", `[{"a":{"x":1}},{"a":{"x":null}}]`, `## [2]{a}⏎@0 ^⏎.a {}⏎    x=1⏎@1 ^⏎.a {}⏎    x=-`},
		{"not an empty object", `[{"a":{}}]`, `## [1]{a}⏎@0 ^⏎.a {}`},
		{"not over an inner empty object", `[{"a":{"b":{},"c":1}}]`, `## [1]{a}⏎@0 ^⏎.a {}⏎    ## b⏎    c=1`},
		{
			"not when an inner object is null elsewhere", `[{"a":{"b":{"x":1},"c":1}},{"a":{"b":null,"c":2}}]`,
			`## [2]{a}⏎@0 ^⏎.a {}⏎    ## b⏎      x=1⏎    c=1⏎@1 ^⏎.a {}⏎    b=-⏎    c=2`,
		},
		{"not over different keys", `[{"a":{"x":1}},{"a":{"y":2}}]`, `## [2]{a}⏎@0 ^⏎.a {}⏎    x=1⏎@1 ^⏎.a {}⏎    y=2`},
		{"not beside a scalar", `[{"a":{"x":1}},{"a":2}]`, `## [2]{a}⏎@0 ^⏎.a {}⏎    x=1⏎2`},
		{"not over an array", `[{"a":{"x":[1]}}]`, `## [1]{a}⏎@0 ^⏎.a {}⏎    x[1]: 1`},
		{"not under an empty name", `[{"":{"x":1}}]`, `## [1]{""}⏎@0 ^⏎."" {}⏎    x=1`},
		{"not over an empty key", `[{"a":{"":1}}]`, `## [1]{a}⏎@0 ^⏎.a {}⏎    ""=1`},
		{"not over a key with an arrow", `[{"a":{"x>y":1}}]`, `## [1]{a}⏎@0 ^⏎.a {}⏎    "x>y"=1`},
	}
	// JavaScript readers drop a path that holds one of these names.
	for _, name := range []string{"__proto__", "constructor", "prototype"} {
		with := strings.NewReplacer("NAME", name).Replace
		cases = append(cases,
			layoutCase{"not under " + name, with(`[{"NAME":{"x":1}}]`), with(`## [1]{NAME}⏎@0 ^⏎.NAME {}⏎    x=1`)},
			layoutCase{"not over " + name, with(`[{"a":{"NAME":1}}]`), with(`## [1]{a}⏎@0 ^⏎.a {}⏎    NAME=1`)},
			layoutCase{
				"not under " + name + " when keyed", with(`{"p":{"NAME":{"x":1}},"q":{}}`),
				with(`## [2:]{key,NAME}⏎@0 p|^⏎.NAME {}⏎    x=1⏎q|~`),
			})
	}
	checkLayouts(t, cases)
}

func TestInlineSchemas(t *testing.T) {
	checkLayouts(t, []layoutCase{
		{"where flattening cannot", `[{"a":{"x":null,"y":null,"z":null}}]`, `## [1]{a}⏎@0 ^{x,y,z}⏎-|-|-`},
	})
	const xyz, attached = `{"a":{"x":1,"y":2,"z":3}}`, `.a {}⏎    x=1⏎    y=2⏎    z=3`
	checkLayouts(t, []layoutCase{
		{"null and absent rows", `[` + xyz + `,{"a":null},{},` + xyz + `]`, `## [4]{a}⏎@0 ^{x,y,z}⏎1|2|3⏎-⏎~⏎@3 ^⏎1|2|3`},
		{"bodies in column order", `[{"l":[1],"a":{"x":1,"y":2,"z":3},"m":[2]}]`, `## [1]{l,a,m}⏎@0 ^|^{x,y,z}|^⏎.l [1]: 1⏎1|2|3⏎.m [1]: 2`},
		{"not for two keys", `[{"a":{"x":1,"y":2}}]`, `## [1]{a}⏎@0 ^⏎.a {}⏎    x=1⏎    y=2`},
		{"not unless row 0 has it", `[{"a":null},` + xyz + `]`, `## [2]{a}⏎-⏎@1 ^⏎` + attached},
		{"not in another order", `[` + xyz + `,{"a":{"y":2,"x":1,"z":3}}]`, `## [2]{a}⏎@0 ^⏎` + attached + `⏎@1 ^⏎.a {}⏎    y=2⏎    x=1⏎    z=3`},
		{"not over an array", `[{"a":{"x":1,"y":2,"z":[3]}}]`, `## [1]{a}⏎@0 ^⏎.a {}⏎    x=1⏎    y=2⏎    z[1]: 3`},
		{"an attached object may be keyed", `[{"a":{"p":{"x":1},"q":{"x":2}}}]`, `## [1]{a}⏎@0 ^⏎.a [2:]{key,x}⏎    p|1⏎    q|2`},
	}, gcf.NoFlatten())
}

func TestSharedSchemas(t *testing.T) {
	const row, declared = `{"t":[{"x":1}]}`, `^⏎.t [1]{x}⏎    1`
	checkLayouts(t, []layoutCase{
		{"past null and absent rows", `[` + row + `,{"t":null},{},` + row + `]`, `## [4]{t}⏎@0 ` + declared + `⏎-⏎~⏎@3 ^⏎.t [1]⏎    1`},
		{
			"by the union of the rows", `[{"t":[{"x":1,"y":2}]},{"t":[{"x":3},{"y":4}]}]`,
			`## [2]{t}⏎@0 ^⏎.t [1]{x,y}⏎    1|2⏎@1 ^⏎.t [2]⏎    3|~⏎    ~|4`,
		},
		{"not unless row 0 has it", `[{},` + row + `,` + row + `]`, `## [3]{t}⏎~⏎@1 ` + declared + `⏎@2 ` + declared},
		{"not beside an empty array", `[` + row + `,` + row + `,{"t":[]}]`, `## [3]{t}⏎@0 ` + declared + `⏎@1 ` + declared + `⏎@2 ^⏎.t [0]`},
		{
			"not beside another union", `[` + row + `,` + row + `,{"t":[{"y":2}]}]`,
			`## [3]{t}⏎@0 ` + declared + `⏎@1 ` + declared + `⏎@2 ^⏎.t [1]{y}⏎    2`,
		},
		{"not when rows need an id", `[` + row + `,{"t":[{"x":[1]}]}]`, `## [2]{t}⏎@0 ` + declared + `⏎@1 ^⏎.t [1]{x}⏎    @0 ^⏎    .x [1]: 1`},
		{
			"not when every name has an arrow", `[{"t":[{"a>b":1}]},{"t":[{"a>b":2}]}]`,
			`## [2]{t}⏎@0 ^⏎.t [1]⏎    @0 {}⏎      "a>b"=1⏎@1 ^⏎.t [1]⏎    @0 {}⏎      "a>b"=2`,
		},
		{
			"not when one name has an arrow", `[{"t":[{"x":1,"a>b":1}]},{"t":[{"x":2,"a>b":2}]}]`,
			`## [2]{t}⏎@0 ^⏎.t [1]{x}⏎    @0 1⏎    ."a>b" =1⏎@1 ^⏎.t [1]{x}⏎    @0 2⏎    ."a>b" =2`,
		},
		{"an expanded array after a declaration", `[` + row + `,{"t":[{}]}]`, `## [2]{t}⏎@0 ` + declared + `⏎@1 ^⏎.t [1]⏎    @0 {}`},
	})
}

func TestQuotingAndIndentation(t *testing.T) {
	checkLayouts(t, []layoutCase{
		{"both delimiters everywhere", `{"a":"x,y","b":"x|y","c":["x|y"],"d":[{"e":"x,y"}]}`, `a="x,y"⏎b="x|y"⏎c[1]: "x|y"⏎## d [1]{e}⏎"x,y"`},
		{"shaped like an inline schema", `["^{a b}","^{}","^{a"]`, `## [3]: "^{a b}","^{}",^{a`},
		{"shaped like an inline array", `{"a":"a[1] : b","b":"a[1]"}`, `a="a[1] : b"⏎b=a[1]`},
		{"left bare", `["x=y","null","1.","+x","\u007f"]`, "## [5]: x=y,null,1.,+x,\x7f"},
		{"next line is quoted, not escaped", `"a\u0085b"`, "=\"a\u0085b\""},
		{"cells that start like a line", `[{"a":"#x"},{"a":"@0 x"},{"a":".x"}]`, `## [3]{a}⏎"#x"⏎"@0 x"⏎".x"`},
		{"a cell that looks like a member", `{"t":[{"a":"x"},{"a":"j=u"}],"k":"v"}`, `## t [2]{a}⏎x⏎j=u⏎k=v`},
		{"bracket in an inline array's key", `{"a[":[1]}`, `"a["[1]: 1`},
		{"rows and items level with their header", `{"s":{"t":[{"a":1}],"u":[[1],{"b":2}]}}`, `## s⏎  ## t [1]{a}⏎  1⏎  ## u [2]⏎  @0 [1]: 1⏎  @1 {}⏎    b=2`},
		{"attachment contents four deeper", `{"s":{"t":[{"a":[[{"b":1}]]}]}}`, `## s⏎  ## t [1]{a}⏎  @0 ^⏎  .a [1]⏎      @0 [1]{b}⏎        1`},
		{"empty arrays by position", `{"a":[],"b":[{"a":[]}],"c":[[]]}`, `## a [0]⏎## b [1]{a}⏎@0 ^⏎.a [0]⏎## c [1]⏎@0 [0]`},
	})
}

func TestWritingConstantColumns(t *testing.T) {
	const rows = `[{"k":1,"n":2},{"k":1,"n":3}]`
	constant := func(name, value, token string) layoutCase {
		return layoutCase{name, `[{"k":` + value + `,"n":2},{"k":` + value + `,"n":3}]`, `## [2]{k=` + token + `,n}⏎2⏎3`}
	}
	checkLayouts(t, []layoutCase{
		{"in a member", `{"t":` + rows + `}`, `## t [2]{k=1,n}⏎2⏎3`},
		{"in a section", `{"s":{"t":` + rows + `}}`, `## s⏎  ## t [2]{k=1,n}⏎  2⏎  3`},
		{"in an attached object", `[{"o":{"t":` + rows + `}}]`, `## [1]{o}⏎@0 ^⏎.o {}⏎    ## t [2]{k=1,n}⏎    2⏎    3`},
		{"in an item's object", `[1,{"t":` + rows + `}]`, `## [2]⏎@0 =1⏎@1 {}⏎  ## t [2]{k=1,n}⏎  2⏎  3`},
		{"not in an item", `[` + rows + `]`, `## [1]⏎@0 [2]{k,n}⏎  1|2⏎  1|3`},
		{"not in a keyed table", `{"p":{"k":1,"n":2},"q":{"k":1,"n":3}}`, `## [2:]{key,k,n}⏎p|1|2⏎q|1|3`},
		{
			"not in attachments or path columns",
			`[{"os":"bsd","by":{"id":7},"t":` + rows + `},{"os":"bsd","by":{"id":7},"t":` + rows + `}]`,
			`## [2]{os=bsd,"by>id",t}⏎@0 7|^⏎.t [2]{k,n}⏎    1|2⏎    1|3⏎@1 7|^⏎.t [2]⏎    1|2⏎    1|3`,
		},
		{"not with one absence", `[{"k":1,"n":1},{"k":1,"n":2},{"n":3}]`, `## [3]{k,n}⏎1|1⏎1|2⏎~|3`},
		{"not for equal containers", `[{"k":1,"e":[]},{"k":1,"e":[]}]`, `## [2]{k=1,e}⏎@0 ^⏎.e [0]⏎@1 ^⏎.e [0]`},
		{"by token", `[{"a":1,"b":0,"c":1},{"a":1.0,"b":-0,"c":"1"}]`, `## [2]{a=1,b=0,c}⏎1⏎"1"`},
		{"never the only column", `[{"k":1},{"k":1}]`, `## [2]{k}⏎1⏎1`},
		{"a path column is the kept cell", `[{"o":{"x":1},"k":2},{"o":{"x":1},"k":2}]`, `## [2]{"o>x",k=2}⏎1⏎1`},
		{"a name with an arrow is no kept cell", `[{"j":1,"k":2,"a>b":3},{"j":1,"k":2}]`, `## [2]{j=1,k}⏎@0 2⏎."a>b" =3⏎2`},
		{"quoted name", `[{"a=b":true,"n":2},{"a=b":true,"n":3}]`, `## [2]{"a=b"=true,n}⏎2⏎3`},
		{"a kept cell's brace stays bare", `[{"j":"}","k":"}"},{"j":"}","k":"}"}]`, `## [2]{j="}",k}⏎}⏎}`},
		constant("pipe is quoted", `"a|b"`, `"a|b"`),
		constant("empty string is quoted", `""`, `""`),
		constant("open brace, equals and space stay bare", `"a {b=c"`, `a {b=c`),
		constant("looks like a count", `"x [2]"`, `x [2]`),
		constant("looks like a deferred count", `"[?]"`, `[?]`),
	})
	checkLayouts(t, []layoutCase{{"not for 3.5", `{"t":` + rows + `}`, `## t [2]{k,n}⏎1|2⏎1|3`}}, gcf.Spec35())
}
