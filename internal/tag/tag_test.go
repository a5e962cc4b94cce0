package tag

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		gcf, json string
		want      Tag
		fault     string
	}{
		{},
		{json: "a,omitempty,inline", want: Tag{Name: "a", OmitEmpty: true}},
		{json: ",omitzero,string,key,qname", want: Tag{OmitZero: true, String: true}},
		{json: "-", want: Tag{Skip: true}},
		{json: "-,", want: Tag{Name: "-"}},
		{gcf: "-", json: "a", want: Tag{Skip: true}},
		{gcf: "-,", want: Tag{Name: "-", HasGCF: true}},
		{gcf: "b", json: "a,omitempty", want: Tag{Name: "b", HasGCF: true}},
		{gcf: ",omitzero", json: "a,omitempty", want: Tag{Name: "a", OmitZero: true, HasGCF: true}},
		{gcf: ",", json: "a,omitempty", want: Tag{Name: "a", HasGCF: true}},
		{gcf: ",key", json: "-", want: Tag{Skip: true}},
		{gcf: "b", json: "-", want: Tag{Name: "b", HasGCF: true}},
		{gcf: "symbols", want: Tag{Name: "symbols", HasGCF: true}},
		{gcf: ",key,qname", want: Tag{Key: true, Role: QName, HasGCF: true}},
		{gcf: ",omitempty,required,omitzero", json: "a", want: Tag{Name: "a", Required: true, HasGCF: true}},
		{json: "a,required,omitempty", want: Tag{Name: "a", OmitEmpty: true}},
		{gcf: "a,omitemtpy,string", want: Tag{Name: "a", String: true, HasGCF: true}, fault: `unknown option "omitemtpy"`},
		{gcf: ",source,target", want: Tag{Role: Source, HasGCF: true}, fault: "two roles"},
		{gcf: "\xff", want: Tag{HasGCF: true}, fault: "UTF-8"},
	} {
		got, err := Parse(c.gcf, c.json)
		if got != c.want {
			t.Errorf("Parse(%q, %q) = %+v, want %+v", c.gcf, c.json, got, c.want)
		}
		if (err != nil) != (c.fault != "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("Parse(%q, %q): error %v, want %q", c.gcf, c.json, err, c.fault)
		}
	}
}

func TestNamesAgreeWithJSON(t *testing.T) {
	values := []string{"€", "a\xffb", "a-b'c", "1'", "'a,b',string", `'a\'\u20ac'`, "'a"}
	for r := range rune(0x300) {
		values = append(values, "a"+string(r))
	}
	for _, value := range values {
		typ := reflect.StructOf([]reflect.StructField{{
			Name: "F", Type: reflect.TypeFor[int](), Tag: reflect.StructTag("json:" + strconv.Quote(value)),
		}})
		data, err := json.Marshal(reflect.New(typ).Interface())
		if err != nil {
			t.Fatal(err)
		}
		var members map[string]any
		if err := json.Unmarshal(data, &members); err != nil {
			t.Fatal(err)
		}
		got, _ := Built.Parse("", value)
		if got.Name == "" {
			got.Name = "F"
		}
		if _, ok := members[got.Name]; !ok {
			t.Errorf("json:%q gives the name %q, but encoding/json writes %s", value, got.Name, data)
		}
	}
}
