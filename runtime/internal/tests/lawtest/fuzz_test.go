package lawtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

var fuzzed = []struct {
	check func(*testing.T, []byte)
	seed  string
}{
	{checkGenerated[Order], `{"id":1,"customer":{"name":"a","address":{"city":"b"}},"items":[{"sku":"a","count":1},{"sku":"b","count":1}],"tags":["x"]}`},
	{checkGenerated[Orders], `[{"id":1,"customer":{"name":"a"},"items":[{"sku":"a","price":0.5}]},{"paid":true,"items":[{"sku":"b","price":2}],"labels":{"k":"v"}}]`},
	{checkGenerated[Ledger], `{"a":{"id":1,"tags":["x"]},"b":{"note":"a|b","other":1}}`},
	{checkGenerated[ScalarRows], `[{"Bool":true,"Int8":-128,"Uint64":12345678901,"Float32":1.5,"Bytes":"AQI=","Time":"2020-01-02T03:04:05.6+01:00"},{"Float64":1e-7,"Twice":"\n"}]`},
	{checkGenerated[Points], `[{"at":{"X":null,"Y":null,"Z":null}},{"at":{"X":"a","Y":"b","Z":"c"},"from":{"X":"d"}}]`},
	{checkGenerated[Nests], `{"Matrix":[[1],[]],"Fixed":[["a"],["b","c"]],"Holes":[null,{"sku":"a"}],"Blanks":[{}],"Grid":{"a":{"x":1},"b":{"y":null}}}`},
	{checkGenerated[Names], `{"rows":[{"a>b":"x","a":1,">":{"city":"c"},"é":[{"p>q":1}]}],"k=v":"w"}`},
	{checkGenerated[Tree], `{"name":"a","next":{"children":[{"name":"b","next":{"name":"c"}},{"index":{"k":{"name":"d"},"l":{}}}]}}`},
}

func FuzzGenerated(f *testing.F) {
	for i, target := range fuzzed {
		_, body, _ := bytes.Cut(payloadOf(f, target.seed), []byte("\n"))
		f.Add(uint8(i), string(body))
	}
	f.Fuzz(func(t *testing.T, target uint8, body string) {
		fuzzed[int(target)%len(fuzzed)].check(t, []byte("GCF profile=generic\n"+body))
	})
}

// checkGenerated compares values as JSON, since omitempty gives nil back for an empty slice.
func checkGenerated[T any, P codecFor[T]](t *testing.T, data []byte) {
	var got, again, standard T
	if err := P(&got).UnmarshalGCF(data); err != nil {
		if cause, ok := errors.AsType[*gcf.Error](err); !ok || cause.Code == "" || cause.Line < 1 {
			t.Fatalf("%#v has no category or no place", err)
		}
		return
	}
	text, err := gcf.ToJSON(data)
	if err != nil {
		t.Fatalf("UnmarshalGCF accepts what ToJSON refuses: %v", err)
	}
	want, unwritable := json.Marshal(&got)
	encoded, err := P(&got).MarshalGCF()
	if unwritable != nil && err != nil {
		return // package time reads some offsets that it does not write
	}
	if err == nil {
		err = P(&again).UnmarshalGCF(encoded)
	}
	same := func(way string, v *T) {
		if other, _ := json.Marshal(v); err != nil || !bytes.Equal(unsignZeros(other), unsignZeros(want)) {
			t.Fatalf("%s: %v\n got: %s\nwant: %s", way, err, other, want)
		}
	}
	same("encoded and decoded again", &again)
	// encoding/json would merge two lists whose names differ in case.
	if gcf.Unmarshal(data, new(T), gcf.DisallowUnknownFields()) == nil && json.Unmarshal(text, &standard) == nil && !bytes.Contains(data, []byte("Float32")) {
		same("through encoding/json", &standard)
	}
}

// unsignZeros drops the sign of negative zero, as GCF does.
func unsignZeros(text []byte) []byte { return bytes.ReplaceAll(text, []byte(":-0,"), []byte(":0,")) }
