package gcf_test

import (
	"encoding/json"
	"math/big"
	"strings"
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

// digits is what the advice for a large integer describes.
type digits struct{ n *big.Int }

func (d digits) MarshalText() ([]byte, error) { return d.n.MarshalText() }

func TestAdviceForLargeIntegersWorks(t *testing.T) {
	n, _ := new(big.Int).SetString("25000000000000000000", 10)
	if _, err := gcf.Marshal(n); err == nil || !strings.Contains(err.Error(), "only marshaler is MarshalText") || strings.Contains(err.Error(), ",string") {
		t.Errorf("got %v", err)
	}
	if got, err := gcf.Marshal(digits{n}); string(got) != "GCF profile=generic\n=\"25000000000000000000\"\n" {
		t.Errorf("got %q, %v", got, err)
	}
}
