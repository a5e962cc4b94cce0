package workload_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
)

func TestPayloadsAreSeededAndDistinct(t *testing.T) {
	for _, w := range workload.All() {
		payloads := w.Payloads()
		if !reflect.DeepEqual(payloads, w.Payloads()) {
			t.Errorf("%s: two calls gave different payloads", w.Name)
		}
		if reflect.DeepEqual(payloads[0], payloads[1]) {
			t.Errorf("%s: the first two payloads are equal", w.Name)
		}
	}
}

func TestTypesLeaveJSONToTheCodec(t *testing.T) {
	for _, w := range workload.All() {
		switch w.New().(type) {
		case json.Marshaler, json.Unmarshaler:
			t.Errorf("%s: every JSON codec would call the type's own JSON methods", w.Name)
		}
	}
}
