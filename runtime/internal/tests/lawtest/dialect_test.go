package lawtest

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/lawtest/foreign"
	"github.com/gcfgen/gcfgen/runtime/wire"
)

func TestNewerMethodsHideAsInJSON(t *testing.T) {
	const secret = "hunter2"
	for _, v := range []codec{&Login{Token: foreign.Token{Value: secret}}, &Pin{secret}, &newerSheet{One: Newer{Masked: secret}}} {
		for name, encode := range map[string]func() ([]byte, error){
			"MarshalGCF": v.MarshalGCF,
			"Marshal":    func() ([]byte, error) { return gcf.Marshal(v) },
			"in an any":  func() ([]byte, error) { return (&dynamicSheet{One: Dynamic{Any: v}}).MarshalGCF() },
		} {
			if data, err := encode(); err != nil || bytes.Contains(data, []byte(secret)) == tag.JSONv2 {
				t.Errorf("%T, %s: %v\n%s", v, name, err, data)
			}
		}
	}
}

func TestGraphRefusesNewerMethods(t *testing.T) {
	data, err := (&Guest{[]GuestSymbol{{"hunter2", "function", 1, "ast"}}}).MarshalGCF()
	if tag.JSONv2 {
		_ = wantError(t, err, fault.UnsupportedType)
	} else if err != nil || !bytes.Contains(data, []byte("hunter2")) {
		t.Errorf("%v\n%s", err, data)
	}
}

func TestGeneratedCodeStaysInUseWhereItIsRight(t *testing.T) {
	for name, needs := range map[string]bool{
		"Order": wire.NeedsReflection(new(Order)), "Raw": wire.NeedsReflection(new(rawSheet)), "Keys": wire.NeedsReflection(new(keysSheet)),
		"Quoted": wire.NeedsReflection(new(quotedSheet)), "Twinned": wire.NeedsReflection(new(twinnedSheet)), "Oddities": wire.NeedsReflection(new(oddSheet)),
	} {
		if needs {
			t.Errorf("%s is left to the walker", name)
		}
	}
}

// encodesAsJSON checks that v has the form that encoding/json gives it, or that both refuse it.
func encodesAsJSON(t *testing.T, v any) {
	t.Helper()
	asJSON, refusal := json.Marshal(v)
	if refusal == nil {
		encodesAs(t, v, asJSON)
	} else if data, err := gcf.Marshal(v); err == nil {
		t.Errorf("got %s, but encoding/json says: %v", data, refusal)
	}
}

type rawRest struct {
	ID   int
	Rest json.RawMessage `json:",embed"`
}

func TestEncodeOddities(t *testing.T) {
	type sealed struct{ Even }
	for name, v := range map[string]Oddities{
		"float keys":     {Floats: map[float64]int{1.5: 1, -2: 2, 1e21: 3, 1e-7: 4}},
		"NaN key":        {Floats: map[float64]int{math.NaN(): 1}},
		"interface keys": {Anything: map[any]int{"b": 1, Level(3): 2, Cell{1, 2}: 3}},
		"pointer keys":   {Anything: map[*string]int{new("a"): 1}},
		"nil key":        {Anything: map[*Cell]int{nil: 1}},
		"promised":       {Promised: Twin{}},
		"raw rest":       {Anything: rawRest{1, json.RawMessage(` {"z": [1], "a\u0062": {}} `)}},
		"no raw rest":    {Anything: rawRest{}},
		"raw array":      {Anything: rawRest{1, json.RawMessage(`[]`)}},
		"half raw rest":  {Anything: rawRest{1, json.RawMessage(`{"a":`)}},
	} {
		bothWays[Oddities, oddSheet](t, name, func(t *testing.T, one *Oddities, sheet any) {
			*one = v
			encodesAsJSON(t, sheet)
		})
	}
	if tag.JSONv2 { // The Classic dialect panics.
		encodesAsJSON(t, struct {
			sealed `json:"sealed,omitzero"`
		}{sealed{1}})
	}
}

func TestDecodeOddities(t *testing.T) {
	filled := func() Oddities {
		return Oddities{Int: 7, Float: 7, Bool: true, String: "7", Words: Words{"7"}, Anything: &rawRest{Rest: json.RawMessage(`{"old":1} `)}}
	}
	inputs := []string{
		`{"Floats":{"1.5":1,"-2e3":2}}`, `{"Floats":{"x":1}}`, `{"ByEcho":{"a":1}}`, `{"Words":null}`,
		`{"Anything":{"b":[1],"ID":2,"c":null}}`,
	}
	for _, field := range []string{"Int", "Float", "Bool", "String", "Shout", "Echo"} {
		for _, value := range []string{`null`, `1`, `"1"`, `"+1"`, `"01"`, `" 1"`, `".5"`, `"Inf"`, `"null"`, `"false"`, `""`, `"\"a\""`} {
			inputs = append(inputs, `{"`+field+`":`+value+`}`)
		}
	}
	for _, input := range append(inputs, `{"Number":"1"}`, `{"Number":1}`, `{"Number":null}`) {
		bothWays[Oddities, oddSheet](t, input, func(t *testing.T, one *Oddities, sheet any) {
			want := Sheet[Oddities]{One: filled()}
			refusal := json.Unmarshal(sheetJSON(input), &want)
			*one = filled()
			err := decodeOne(t, input, sheet)
			if (err != nil) != (refusal != nil) || err == nil && !reflect.DeepEqual(*one, want.One) {
				t.Errorf("\n got: %+v, %v\nwant: %+v, %v", *one, err, want.One, refusal)
			}
		})
	}
}

// The type is made at run time, since go vet refuses its tag in source.
func TestSpaceAfterAnOptionIsReadAsInJSON(t *testing.T) {
	spaced := reflect.StructOf([]reflect.StructField{{Name: "N", Type: reflect.TypeFor[int](), Tag: `json:"n,omitempty "`}})
	encodesAsJSON(t, reflect.Zero(spaced).Interface())
}

func TestFormatOptionIsRefusedWhereJSONReadsIt(t *testing.T) {
	_, err := gcf.Marshal(struct {
		Data []byte `json:",format:hex"`
	}{})
	if (err != nil) != tag.JSONv2 {
		t.Errorf("got error %v", err)
	}
}

func TestFieldsBehindADecliningMethodStayHidden(t *testing.T) {
	v := struct {
		Shy
		Password string `gcf:"-"`
	}{Shy{Declines: true}, "hunter2"}
	if data, err := gcf.Marshal(v); err != nil || bytes.Contains(data, []byte("hunter2")) {
		t.Errorf("error %v\n%s", err, data)
	}
}

// The members that an embedded map takes are not unknown, and do not stand in for a required one.
func TestEmbeddedMapTakesTheRest(t *testing.T) {
	if !tag.JSONv2 {
		t.Skip("this encoding/json ignores the option")
	}
	type open struct {
		ID   int            `gcf:",required"`
		Rest map[string]int `json:",embed"`
	}
	for _, option := range []gcf.Option{nil, gcf.DisallowUnknownFields(), gcf.Lenient()} {
		var got []open
		err := gcf.Unmarshal([]byte("GCF profile=generic\n## [2]{a,id,b=3}\n1|7\n~|8\n"), &got, option)
		if want := []open{{7, map[string]int{"a": 1, "b": 3}}, {8, map[string]int{"b": 3}}}; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
		_ = wantError(t, gcf.Unmarshal([]byte("GCF profile=generic\na=1\n"), new(open), option), fault.MissingField)
		if err := wantError(t, gcf.Unmarshal([]byte("GCF profile=generic\nID=1\na=x\n"), new(open), option), fault.TypeMismatch); err.Path != "a" {
			t.Errorf("got %v", err)
		}
	}
}

func TestStringOptionDoesNotPassOverAHandWrittenMarshalGCF(t *testing.T) {
	_, err := gcf.Marshal(struct {
		Pin guardedPin `json:",string"`
	}{1234})
	_ = wantError(t, err, fault.UnsupportedType)
}

type guardedPin int

func (guardedPin) MarshalGCF() ([]byte, error) { return nil, nil }
