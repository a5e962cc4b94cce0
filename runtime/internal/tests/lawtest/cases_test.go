package lawtest

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// matchesLikeJSON decodes with the generated code of T, and with the walker into its twin W.
func matchesLikeJSON[T, W any, P codecFor[T]](t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		var want, generated T
		var walked W
		if err := json.Unmarshal([]byte(text), &want); err != nil {
			t.Fatal(err)
		}
		data := payloadOf(t, text)
		if err := P(&generated).UnmarshalGCF(data); err != nil || !reflect.DeepEqual(generated, want) {
			t.Errorf("%.200s: generated code gives another value than encoding/json, or %v", text, err)
		}
		if err := gcf.Unmarshal(data, &walked); err != nil || !reflect.DeepEqual(*as[*T](&walked), want) {
			t.Errorf("%.200s: the walker gives another value than encoding/json, or %v", text, err)
		}
	}
}

func TestNamesMatchAsInJSON(t *testing.T) {
	type (
		cased Cased
		deep  CasedDeep
		byTag CasedByTag
	)
	// So many rows with so many constants are packed.
	packed := strings.Repeat(`{"M":1,"n":2,"N":7,"x":0,"m":3},{"M":1,"n":4,"N":7,"x":0,"m":5},`, 10_000)
	matchesLikeJSON[Cased, cased](t,
		`{"ID":7}`, `{"id":1,"ID":2}`, `{"ID":2,"id":1}`, `{"Id":1,"Url":"first"}`, `{"id":1,"url":"exact"}`,
		`{"id":1,"\u212a":[1]}`, `{"id":1,"i_d":2}`, `{"id":1,"ROWS":[{"n":1},{"N":2},{"n":3,"N":4}]}`,
		`{"id":1,"rows":[`+strings.TrimSuffix(packed, ",")+`]}`)
	matchesLikeJSON[CasedDeep, deep](t, `{"City":"a"}`, `{"city":"a","CITY":"b"}`)
	matchesLikeJSON[CasedByTag, byTag](t, `{"EXACT":1,"LO_OSE":2,"loose":3}`)
}

func TestANameInAnotherCaseIsKnown(t *testing.T) {
	var got Cased
	if err := gcf.Unmarshal(payload("ID=7"), &got, gcf.DisallowUnknownFields()); err != nil || got.ID != 7 {
		t.Errorf("got %+v, %v", got, err)
	}
	_ = wantError(t, gcf.Unmarshal(payload("id=1\nID=7"), &got, gcf.DisallowUnknownFields()), gcf.CodeDuplicateKey)
}
