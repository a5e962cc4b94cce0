package gcf_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// A readingCase wants a JSON value, with its keys in order, or an error's category.
type readingCase struct{ name, body, want string }

func checkAccepted(t *testing.T, cases []readingCase) {
	t.Helper()
	for _, tt := range cases {
		t.Run(tt.name, func(t *testing.T) {
			got, err := gcf.ToJSON([]byte(genericPayload(tt.body)))
			if err == nil {
				err = jsontest.EqualInOrder(got, []byte(tt.want))
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}

func checkRefused(t *testing.T, cases []readingCase) {
	t.Helper()
	for _, tt := range cases {
		t.Run(tt.name, func(t *testing.T) { checkCategory(t, gcf.ToJSON, genericPayload(tt.body), tt.want) })
	}
}

func checkCategory(t *testing.T, convert func([]byte, ...gcf.Option) ([]byte, error), input, want string) {
	t.Helper()
	out, err := convert([]byte(input))
	if got, ok := errors.AsType[*gcf.Error](err); !ok || got.Code != want {
		t.Errorf("%q gave %q and error %v, want %s", input, out, err, want)
	}
}

func TestInputThatNoEncoderWrites(t *testing.T) {
	checkAccepted(t, []readingCase{
		{"spaces around cells", `## [1]{a,b}⏎1 | x`, `[{"a":1,"b":"x"}]`},
		{"inline body one level down", `## [1]{a}⏎@0 ^{x,y,z}⏎  1|2|3`, `[{"a":{"x":1,"y":2,"z":3}}]`},
		{"line of spaces", `a=1⏎   ⏎## t [2]{b}⏎1⏎ ⏎2`, `{"a":1,"t":[{"b":1},{"b":2}]}`},
		{"member after an empty table", `## t [0]{a}⏎k=v`, `{"t":[],"k":"v"}`},
		{"bracket in an expanded array's key", `## "a[" [1]⏎@0 =1`, `{"a[":[1]}`},
		{"inline schema of two keys", `## [1]{a}⏎@0 ^{x,y}⏎1|2`, `[{"a":{"x":1,"y":2}}]`},
		{"empty value and empty cell", `a=⏎## t [1]{b,c}⏎|1`, `{"a":"","t":[{"b":"","c":1}]}`},
		{
			"paths that JavaScript reserves", `## [1]{"prototype>x","constructor>x","a>__proto__"}⏎1|2|3`,
			`[{"prototype":{"x":1},"constructor":{"x":2},"a":{"__proto__":3}}]`,
		},
		{"trailer counts items, not lines", `## t [?]⏎@0 {}⏎  x=1⏎##! summary counts=1`, `{"t":[{"x":1}]}`},
		{"trailer counts rows, not attachments", `## t [?]{a}⏎@0 ^⏎.a {}⏎    x=1⏎##! summary counts=1`, `{"t":[{"a":{"x":1}}]}`},
		{"members before a deferred table", `k=v⏎## t [?]{a}⏎1⏎##! summary counts=1`, `{"k":"v","t":[{"a":1}]}`},
	})
}

func TestInvalidOrAmbiguousInput(t *testing.T) {
	checkRefused(t, []readingCase{
		{"marker in a row without an id", `## [1]{a}⏎^⏎.a {}`, "invalid_attachment_marker"},
		{"wrong row id", `## [1]{a}⏎@7 ^⏎.a {}`, "invalid_item_id"},
		{"space in a bare key", `a b=1`, "invalid_key"},
		{"bad digits in an escape", `a="\u12zz"`, "invalid_escape"},
		{"text after the fields", `## [1]{a} b⏎1`, "malformed_header_field"},
		{"absence in an inline body", `## [1]{a}⏎@0 ^{x,y,z}⏎1|~|3`, "invalid_missing"},
		{"marker in an inline body", `## [1]{a}⏎@0 ^{x,y,z}⏎1|^|3`, "invalid_attachment_marker"},
		{"column and a path through it", `## [1]{a,"a>b"}⏎1|2`, "duplicate_field_name"},
		{"path and then its column", `## [1]{"a>b",a}⏎1|2`, "duplicate_field_name"},
		{"path and a longer one", `## [1]{"a>b","a>b>c"}⏎1|2`, "duplicate_field_name"},
		{"null as a member key", `## [2:]{key,x}⏎-|1⏎b|2`, "invalid_key"},
		{"absence as a member key", `## [2:]{key,x}⏎~|1⏎b|2`, "invalid_key"},
		{"number that would be infinite", `a=1e999`, "out_of_range"},
		{"trailer that counts lines", `## t [?]⏎@0 {}⏎  x=1⏎##! summary counts=2`, "count_mismatch"},
	})
	t.Run("profile is not first", func(t *testing.T) {
		checkCategory(t, gcf.ToJSON, "GCF tool=x profile=generic\na=1\n", "missing_profile")
	})
	t.Run("JSON that is not finite", func(t *testing.T) {
		checkCategory(t, gcf.FromJSON, `[1e999]`, "out_of_range")
		checkCategory(t, gcf.FromJSON, `[NaN]`, "invalid_json")
		checkCategory(t, gcf.FromJSON, `[-Infinity]`, "invalid_json")
	})
}

func TestReadingConstantColumns(t *testing.T) {
	checkAccepted(t, []readingCase{
		{"entries are trimmed", `## [1]{ a , k=x y , b } ⏎1|2`, `[{"a":1,"k":"x y","b":2}]`},
		{"braces do not nest", `## [1]{k={x,a}⏎1`, `[{"k":"{x","a":1}]`},
		{"in an attachment", `## [1]{t}⏎@0 ^⏎.t [1]{k=1,a}⏎    2`, `[{"t":[{"k":1,"a":2}]}]`},
		{"in an item", `## [1]⏎@0 [1]{k=1,a}⏎  2`, `[[{"k":1,"a":2}]]`},
		{"in a deferred table", `## [?]{k=1,a}⏎2⏎##! summary counts=1`, `[{"k":1,"a":2}]`},
		{"could have been factored", `## [2]{k,a}⏎1|2⏎1|3`, `[{"k":1,"a":2},{"k":1,"a":3}]`},
		{
			"order with paths and arrows", `## [1]{"o>x",k=1,"o>y",t}⏎@0 2|3|^⏎."a>b" =4⏎.t [0]`,
			`[{"o":{"x":2,"y":3},"k":1,"t":[],"a>b":4}]`,
		},
		{"beside an inline schema", `## [1]{k=1,a}⏎@0 ^{x,y,z}⏎1|2|3`, `[{"k":1,"a":{"x":1,"y":2,"z":3}}]`},
		{"a name with an arrow is literal", `## [1]{"a>b"=1,c}⏎2`, `[{"a>b":1,"c":2}]`},
		{"a constant is no deferred count", `## s [1]{k=[?],a}⏎1⏎## t [?]{a}⏎2⏎##! summary counts=1`, `{"s":[{"k":"[?]","a":1}],"t":[{"a":2}]}`},
	})
	checkRefused(t, []readingCase{
		{"a bare brace ends the declaration", `## [1]{a,k=^{x}}⏎1`, "malformed_header_field"},
		{"values are checked before bare entries", `## [1]{k=~}⏎1`, "invalid_const_value"},
		{"name of a column", `## [1]{a,a=1}⏎1`, "duplicate_field_name"},
		{"name of another constant", `## [1]{a,k=1,"k"=1}⏎1`, "duplicate_field_name"},
		{"empty entry", `## [1]{a,,k=1}⏎1`, "malformed_header_field"},
		{"text after a quoted name", `## [1]{"a"b,k=1}⏎1`, "malformed_header_field"},
		{"in a keyed table", `## [1:]{key,a,k=1}⏎p|1`, "invalid_field_name"},
		{"in an inline schema", `## [1]{a}⏎@0 ^{x,y,k=1}⏎1|2`, "invalid_field_name"},
		{"no schema to share", `## [2]{t}⏎@0 ^⏎.t [1]{k=1,a}⏎    2⏎@1 ^⏎.t [1]⏎    3`, "count_mismatch"},
	})
}

func TestReadingGroupedTables(t *testing.T) {
	const one, two = `## [1]{@id,g,x} group=g⏎`, `## [2]{@id,g,x} group=g⏎`
	checkAccepted(t, []readingCase{
		{
			"constant, null group and absent cell", `## [3]{@id,site=n,bay,left} group=bay⏎bay=east [2]⏎p|1⏎q|~⏎bay=- [1]⏎r|2`,
			`[{"id":"p","site":"n","bay":"east","left":1},{"id":"q","site":"n","bay":"east"},{"id":"r","site":"n","bay":null,"left":2}]`,
		},
		{"quoted group name", `## [1]{@"i d","a=b"} group="a=b"⏎"a=b"=1 [1]⏎p`, `[{"i d":"p","a=b":1}]`},
		{"count in the last bracket", one + `g=a=b [7] [1]⏎p|1`, `[{"id":"p","g":"a=b [7]","x":1}]`},
		{"brace in a group value", one + `g=a} [1]⏎p|1`, `[{"id":"p","g":"a}","x":1}]`},
		{"names with an arrow are literal", `## [1]{@id,g,"a>b"} group=g⏎g=1 [1]⏎p|2`, `[{"id":"p","g":1,"a>b":2}]`},
		{"a number and its string differ", two + `g=1 [1]⏎1|0⏎g="1" [1]⏎"1"|0`, `[{"id":1,"g":1,"x":0},{"id":"1","g":"1","x":0}]`},
		{"ends at a section", `## t [1]{@id,g} group=g⏎g=1 [1]⏎p⏎## s`, `{"t":[{"id":"p","g":1}],"s":{}}`},
		{"ends at a dedent", `## s⏎  ## t [1]{@id,g} group=g⏎  g=1 [1]⏎  p⏎k=v`, `{"s":{"t":[{"id":"p","g":1}]},"k":"v"}`},
		{"in an attachment", `## [1]{t}⏎@0 ^⏎.t [1]{@id,g} group=g⏎    g=1 [1]⏎    p`, `[{"t":[{"id":"p","g":1}]}]`},
		{"deferred", `## [?]{@id,g} group=g⏎g=1 [2]⏎p⏎q⏎##! summary counts=2`, `[{"id":"p","g":1},{"id":"q","g":1}]`},
	})
	cases := []readingCase{
		{"key column without a group", `## [1]{@id,x}⏎p|1`, "invalid_field_name"},
		{"keyed table", `## [1:]{key,g} group=g⏎g=1 [1]⏎p`, "malformed_header_field"},
		{"no name after group", `## [1]{@id,g} group=⏎g=1 [1]⏎p`, "invalid_group_header"},
		{"key declared twice", `## [1]{@id,g,id} group=g⏎g=1 [1]⏎p|q`, "duplicate_field_name"},
		{"subheader without a value", one + `g [1]⏎p|1`, "invalid_group_header"},
		{"subheader without a count", one + `g=1⏎p|1`, "invalid_group_header"},
		{"leading zero in a count", one + `g=1 [01]⏎p|1`, "invalid_count"},
		{"letters in a count", one + `g=1 [x]⏎p|1`, "invalid_count"},
		{"absent key", one + `g=1 [1]⏎~|1`, "invalid_group_header"},
		{"marker in a row", one + `g=1 [1]⏎p|^`, "invalid_group_header"},
		{"cell for the group column", one + `g=1 [1]⏎p|1|2`, "row_width_mismatch"},
		{"too few cells", one + `g=1 [1]⏎p`, "row_width_mismatch"},
		{"group number respelled", two + `g=1 [1]⏎p|1⏎g=1.0 [1]⏎q|2`, "duplicate_group"},
		{"group string respelled", two + `g=a [1]⏎p|1⏎g="a" [1]⏎q|2`, "duplicate_group"},
		{"key respelled in another group", two + `g=1 [1]⏎p|1⏎g=2 [1]⏎"\u0070"|2`, "duplicate_key"},
		{"more rows than declared", one + `g=1 [2]⏎p|1⏎q|2`, "count_mismatch"},
	}
	for _, token := range strings.Split(",~,^,^{a}", ",") {
		cases = append(cases, readingCase{"group value " + token, one + `g=` + token + ` [1]⏎p|1`, "invalid_const_value"})
	}
	checkRefused(t, cases)
}
