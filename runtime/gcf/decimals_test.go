package gcf_test

import (
	"encoding/json"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// money marshals itself as a database's decimal type does.
type money string

func (m money) MarshalJSON() ([]byte, error) { return []byte(m), nil }

func TestNumbersFromTextKeepTheirValue(t *testing.T) {
	for given, want := range map[string]string{
		"1234567890123456.78":  "1234567890123456.78",
		"1.000000000000000001": "1.000000000000000001",
		"1e-400":               "1e-400",
		"1.50":                 "1.5",
	} {
		payload := "GCF profile=generic\na=" + want + "\n"
		if got, err := gcf.FromJSON([]byte(`{"a":` + given + `}`)); string(got) != payload {
			t.Errorf("FromJSON of %s: %q, %v", given, got, err)
		}
		for _, value := range []any{json.Number(given), json.RawMessage(given), money(given)} {
			if got, err := gcf.Marshal(map[string]any{"a": value}); string(got) != payload {
				t.Errorf("%T %s: %q, %v", value, given, got, err)
			}
		}
		if got, err := gcf.ToJSON([]byte(payload)); string(got) != `{"a":`+want+`}` {
			t.Errorf("ToJSON of %s: %s, %v", want, got, err)
		}
		var number struct {
			A json.Number `json:"a"`
		}
		if err := gcf.Unmarshal([]byte(payload), &number); string(number.A) != want {
			t.Errorf("Unmarshal of %s: %s, %v", want, number.A, err)
		}
	}
}
