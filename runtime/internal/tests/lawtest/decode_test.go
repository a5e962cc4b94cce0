package lawtest

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func payload(body string) []byte { return []byte("GCF profile=generic\n" + body + "\n") }

// decodesAs checks that body fills one value from fresh as asJSON fills another.
func decodesAs[P codec](t *testing.T, fresh func() P, body, asJSON string) {
	t.Helper()
	got, want := fresh(), fresh()
	if err := json.Unmarshal([]byte(asJSON), want); err != nil {
		t.Fatal(err)
	}
	if err := got.UnmarshalGCF(payload(body)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("error %v\n got: %+v\nwant: %+v", err, got, want)
	}
}

func wantError(t *testing.T, err error, code string) gcf.Error {
	t.Helper()
	got, ok := errors.AsType[*gcf.Error](err)
	if !ok || got.Code != code {
		t.Fatalf("got error %v, want %s", err, code)
	}
	return *got
}

func TestDecodeAnyLayout(t *testing.T) {
	const (
		paid   = `[{"id":1,"paid":true},{"id":2,"paid":true}]`
		nested = `[{"id":1,"customer":{"name":"ann","address":{"city":"Oslo"}}}]`
		items  = `[{"items":[{"sku":"a","count":1}]},{"items":[{"sku":"b","count":2}]}]`
	)
	for _, tt := range []struct{ name, body, want string }{
		{"columns in another order", "## [2]{paid,id}\ntrue|1\ntrue|2", paid},
		{"constant column", "## [2]{paid=true,id}\n1\n2", paid},
		{"expanded rows", "## [2]\n@0 {}\n  paid=true\n  id=1\n@1 {}\n  id=2\n  paid=true", paid},
		{"grouped rows", "## [2]{paid,@id} group=paid\npaid=true [2]\n1\n2", paid},
		{"deferred count", "## [?]{id,paid}\n1|true\n2|true\n##! summary counts=2", paid},
		{"comments, blank lines and CRLF", "# c\r\n## [2]{id,paid}\r\n1|true\r\n\r\n# c\r\n2|true\r", paid},
		{"unknown columns", "## [2]{x,id,y=1,\"z>a\",paid}\na|1|b|true\n~|2|-|true", paid},
		{"unknown attachments", "## [2]{x,id,paid}\n@0 ^|1|true\n.x [1]{id}\n    9\n.\"a>b\" =1\n@1 ^{a,b,c}|2|true\n1|2|3", paid},
		{"the last of two cases", "## [2]{id,ID,paid}\n1|8|true\n2|9|true", `[{"id":8,"paid":true},{"id":9,"paid":true}]`},
		{"flattened", "## [1]{id,\"customer>name\",\"customer>address>city\"}\n1|ann|Oslo", nested},
		{"path columns apart", "## [1]{\"customer>address>city\",id,\"customer>x\",\"customer>name\"}\nOslo|1|0|ann", nested},
		{"attached", "## [1]{customer,id}\n@0 ^|1\n.customer {}\n    ## address\n      city=Oslo\n    name=ann", nested},
		{"attached one level down", "## [1]{id,customer}\n@0 1|^\n  .customer {}\n    name=ann\n    ## address\n      city=Oslo", nested},
		{"inline schema", "## [2]{customer}\n@0 ^{x,name,y}\n1|ann|2\n@1 ^\n3|bo|4", `[{"customer":{"name":"ann"}},{"customer":{"name":"bo"}}]`},
		{"flattened null and absent", "## [2]{id,\"customer>name\"}\n1|-\n2|~", `[{"id":1},{"id":2}]`},
		{"flattened into a map", "## [1]{\"labels>a\",\"labels>b\"}\nx|~", `[{"labels":{"a":"x"}}]`},
		{"shared schema", "## [2]{items}\n@0 ^\n.items [1]{count,sku}\n    1|a\n@1 ^\n.items [1]\n    2|b", items},
		{"another order in each row", "## [2]{items}\n@0 ^\n.items [1]{count,sku}\n    1|a\n@1 ^\n.items [1]{sku,count}\n    b|2", items},
		{"attachments out of order", "## [1]{items,tags}\n@0 ^|^\n.tags [1]: x\n.items [0]", `[{"items":[],"tags":["x"]}]`},
		{"expanded scalars", "## [1]{tags}\n@0 ^\n.tags [2]\n    @0 =x\n    @1 =y", `[{"tags":["x","y"]}]`},
		{"null row", "## [1]\n@0 =-", `[null]`},
		{"null root", "=-", `null`},
	} {
		t.Run(tt.name, func(t *testing.T) { decodesAs(t, func() *Orders { return new(Orders) }, tt.body, tt.want) })
	}
}

func TestDecodeKeyedTableIntoStruct(t *testing.T) {
	decodesAs(t, func() *Pair { return new(Pair) },
		"## [3:]{k,city,sku}\nother|x|y\n\"1\"|Oslo|~\nleft|~|a", `{"1":{"city":"Oslo"},"left":{"sku":"a"}}`)
}

func TestDecodeIntoFilledValue(t *testing.T) {
	filled := func() *Order {
		return &Order{ID: 1, Note: "n", Customer: &Customer{Name: "ann"}, Tags: []string{"x", "y"}, Labels: map[string]string{"a": "b"}}
	}
	for _, tt := range []struct{ name, body, want string }{
		{"absent members stay", "paid=true", `{"paid":true}`},
		{"null clears only what can be nil", "id=-\nnote=-\ncustomer=-\ntags=-\nlabels=-", `{"id":null,"note":null,"customer":null,"tags":null,"labels":null}`},
		{"objects merge", "## customer\n  ## address\n    city=Oslo\n## labels\n  c=d", `{"customer":{"address":{"city":"Oslo"}},"labels":{"c":"d"}}`},
		{"slices are replaced", "tags[1]: z", `{"tags":["z"]}`},
	} {
		t.Run(tt.name, func(t *testing.T) { decodesAs(t, filled, tt.body, tt.want) })
	}
	t.Run("short arrays are padded", func(t *testing.T) {
		decodesAs(t, func() *Nests { return &Nests{Fixed: [2][2]string{{"a", "b"}, {"c", "d"}}} }, "## Fixed [1]\n@0 [1]: z", `{"Fixed":[["z"]]}`)
	})
	t.Run("reused elements are zeroed", func(t *testing.T) {
		got := Orders{*filled()}
		if err := got.UnmarshalGCF(payload("## [1]{id}\n2")); err != nil || !reflect.DeepEqual(got, Orders{{ID: 2}}) {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestDecodeErrorsSayWhere(t *testing.T) {
	const mismatch, outOfRange = "type_mismatch", "out_of_range"
	for _, tt := range []struct {
		name         string
		into         codec
		body, code   string
		line, column int
		path         string
	}{
		{"member", new(Order), "note=n\nid=ten", mismatch, 3, 4, "id"},
		{"cell", new(Order), "## items [2]{sku,count}\na|1\nb|ten", mismatch, 4, 3, "items[1].count"},
		{"constant", new(Order), "## items [2]{sku,count=ten}\na\nb", mismatch, 2, 24, "items[0].count"},
		{"element", new(Order), "tags[2]: a,5", mismatch, 2, 12, "tags[1]"},
		{"map value", new(Order), "## labels\n  a=true", mismatch, 3, 5, "labels.a"},
		{"path column", new(Orders), "## [1]{id,\"customer>address>city\"}\n1|2", mismatch, 3, 3, "[0].customer.address.city"},
		{"attached row", new(Orders), "## [1]{items}\n@0 ^\n.items [1]{count}\n    256", outOfRange, 5, 5, "[0].items[0].count"},
		{"keyed row", new(Ledger), "## [2:]{key,id}\na|1\nb|x", mismatch, 4, 3, "b.id"},
		{"scalar for a struct", new(Order), "customer=1", mismatch, 2, 10, "customer"},
		{"scalar for a slice", new(Order), "tags=a", mismatch, 2, 6, "tags"},
		{"quoted number", new(Scalars), `Int="1"`, mismatch, 2, 5, "Int"},
		{"number for a bool", new(Scalars), "Bool=1", mismatch, 2, 6, "Bool"},
		{"fraction for an integer", new(Scalars), "Int=1.5", mismatch, 2, 5, "Int"},
		{"bad time", new(Scalars), "Time=noon", mismatch, 2, 6, "Time"},
		{"bad base64", new(Scalars), "Bytes=a?", mismatch, 2, 7, "Bytes"},
		{"above int8", new(Scalars), "Int8=128", outOfRange, 2, 6, "Int8"},
		{"below int8", new(Scalars), "Level=-129", outOfRange, 2, 7, "Level"},
		{"above int32", new(Scalars), "Int32=2147483648", outOfRange, 2, 7, "Int32"},
		{"above uint16", new(Scalars), "Uint16=65536", outOfRange, 2, 8, "Uint16"},
		{"negative uint", new(Scalars), "Uint=-1", outOfRange, 2, 6, "Uint"},
		{"above float32", new(Scalars), "Float32=1e39", outOfRange, 2, 9, "Float32"},
		{"above int64", new(Scalars), "Uint64=9223372036854775808", outOfRange, 2, 8, "Uint64"},
		{"wraps round uint64", new(Scalars), "Int64=18446744073709551617", outOfRange, 2, 7, "Int64"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got := wantError(t, tt.into.UnmarshalGCF(payload(tt.body)), tt.code)
			if got.Line != tt.line || got.Column != tt.column || got.Path != tt.path {
				t.Errorf("got %d:%d %q, want %d:%d %q (%v)", got.Line, got.Column, got.Path, tt.line, tt.column, tt.path, &got)
			}
		})
	}
}

func TestDecodeRefuses(t *testing.T) {
	for _, tt := range []struct {
		name       string
		into       codec
		body, code string
	}{
		{"surplus elements for an array", new(Nests), "## Fixed [1]\n@0 [3]: a,b,c", "type_mismatch"},
		{"array for a struct", new(Order), "## [1]{id}\n1", "type_mismatch"},
		{"object for a slice", new(Orders), "id=1", "type_mismatch"},
		{"object for a scalar", new(Order), "## id\n  a=1", "type_mismatch"},
		{"repeated member", new(Order), "id=1\nid=2", "duplicate_key"},
		{"repeated unknown member", new(Order), "x=1\nx=2", "duplicate_key"},
		{"bad escape in an unknown column", new(Orders), "## [1]{id,x}\n1|\"\\q\"", "invalid_escape"},
		{"huge integer in an unknown column", new(Orders), "## [1]{id,x}\n1|9223372036854775808", "out_of_range"},
		{"short table in an unknown member", new(Order), "## x [2]{a}\n1", "count_mismatch"},
	} {
		t.Run(tt.name, func(t *testing.T) { wantError(t, tt.into.UnmarshalGCF(payload(tt.body)), tt.code) })
	}
}

func TestDisallowUnknownFields(t *testing.T) {
	for name, body := range map[string]string{
		"member":      "id=1\nextra=2",
		"section":     "## extra",
		"column":      "## items [1]{sku,extra}\na|1",
		"constant":    "## items [2]{sku,extra=1}\na\nb",
		"path column": "## items [1]{sku,\"extra>a\"}\na|1",
		"attachment":  "## items [1]{sku}\n@0 a\n.\"extra>a\" =1",
	} {
		t.Run(name, func(t *testing.T) {
			if err := gcf.Unmarshal(payload(body), new(Order)); err != nil {
				t.Errorf("without the option: %v", err)
			}
			err := gcf.Unmarshal(payload(body), new(Order), gcf.DisallowUnknownFields())
			if got := wantError(t, err, "unknown_field"); !strings.Contains(got.Error(), "extra") {
				t.Errorf("%q does not name the field", &got)
			}
		})
	}
	t.Run("a column that no row has", func(t *testing.T) {
		// Each row of this table has the other's columns, as absent cells.
		body := payload("## [2:]{key,sku,city}\nleft|a|~\n\"1\"|~|Oslo")
		if err := gcf.Unmarshal(body, new(Pair), gcf.DisallowUnknownFields()); err != nil {
			t.Error(err)
		}
	})
}

func TestDecodedValuesShareNoMemory(t *testing.T) {
	data := payload("## [2]{note,tags,\"labels>k\"}\n@0 first|^|v\n.tags [1]: a\n@1 \"sec,ond\"|^|w\n.tags [1]: b")
	var got Orders
	if err := got.UnmarshalGCF(data); err != nil {
		t.Fatal(err)
	}
	clear(data)
	if err := new(Orders).UnmarshalGCF(payload("## [1]{note,tags}\n@0 overwrites a pooled buffer|^\n.tags [2]: y,z")); err != nil {
		t.Fatal(err)
	}
	got[0].Tags = append(got[0].Tags, "appended")
	want := Orders{
		{Note: "first", Tags: []string{"a", "appended"}, Labels: map[string]string{"k": "v"}},
		{Note: "sec,ond", Tags: []string{"b"}, Labels: map[string]string{"k": "w"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
