package lawtest

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// Wherever a root array is cut, what is salvaged is its first rows, whole. The format cannot show
// a cut at the end of a line inside the last row, nor the loss of an attachment without a marker.
func TestSalvageGivesWholeRows(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		payload := payloadOf(t, "["+strings.Join(drawArray(t), ",")+"]")
		var want []any
		if err := gcf.Unmarshal(payload, &want); err != nil {
			t.Fatal(err)
		}
		if bytes.Contains(payload, []byte(`."`)) {
			t.Skip()
		}
		body := bytes.IndexByte(payload, '\n') + 1
		start := body + bytes.IndexByte(payload[body:], '\n') + 1
		for cut := start; cut < len(payload); cut += 1 + len(payload)/100 {
			var got []any
			err := gcf.Unmarshal(payload[:cut], &got, gcf.Salvage())
			if err == nil && payload[cut-1] == '\n' && len(got) == len(want) {
				continue
			}
			cause, _ := errors.AsType[*gcf.Error](err)
			if !errors.Is(err, gcf.ErrTruncated) || len(got) >= len(want) || !reflect.DeepEqual(got, want[:len(got)]) ||
				cause.Declared != len(want) || cause.Actual != len(got) {
				t.Fatalf("%v\n%s\n got: %v\nwant: %v", err, payload[:cut], got, want)
			}
		}
	})
}

// A prefix is refused as truncated, or it is a payload in its own right.
func TestEveryRefusedPrefixIsTruncated(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		payload := payloadOf(t, drawOutline(t, 3).instance(t))
		for cut := 0; cut < len(payload); cut += 1 + len(payload)/100 {
			if _, err := gcf.ToJSON(payload[:cut]); err != nil && !errors.Is(err, gcf.ErrTruncated) {
				t.Fatalf("%v\n%s", err, payload[:cut])
			}
			_, err := gcf.ToJSON(payload[:cut], gcf.RequireComplete())
			if (cut == 0 || payload[cut-1] != '\n') && !errors.Is(err, gcf.ErrTruncated) {
				t.Fatalf("RequireComplete: %v\n%s", err, payload[:cut])
			}
		}
	})
}
