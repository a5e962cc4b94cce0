package header

import (
	"strings"
	"testing"
)

func TestFieldsOfShortAndLongHeaders(t *testing.T) {
	for _, padding := range []string{"x", strings.Repeat("x", 1000)} {
		h, err := Parse(Prefix + Generic + " key=a=b pad=" + padding + "\tempty= delta=true\r")
		if err != nil {
			t.Fatal(err)
		}
		_, empty := h.Get("empty")
		_, missing := h.Get("missing")
		if h.Value("key") != "a=b" || !h.Flag("delta") || !empty || missing {
			t.Errorf("wrong fields with %d bytes of padding: %+v", len(padding), h)
		}
	}
}
