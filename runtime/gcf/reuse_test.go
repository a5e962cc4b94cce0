package gcf_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// A repeated key must not pass for the field that is missing, whose value would then be whatever
// an earlier payload left in the reader's memory.
func TestSalvageRefusesARepeatedKey(t *testing.T) {
	type target struct {
		A, B string
		Rows []struct{ X int }
	}
	const start = "GCF profile=generic\n"
	for _, truncated := range []string{
		"A=x\nA=y\n## Rows [3]{X}\n1\n",
		"## Rows [1]{X}\n1\nA=x\n## Rows [3]{X}\n1\n",
		"A=x\n## Map [3:]{key,X}\nk|1\nk|2\n",
		"A=x\n## Rows [3]{@X,G} group=G\nG=g [3]\n1\n1\n",
	} {
		var earlier, got target
		if err := gcf.Unmarshal([]byte(start+"B="+strings.Repeat("b", 500)+"\nA=a\n## Rows [1]{X}\n1\n"), &earlier); err != nil {
			t.Fatal(err)
		}
		err := gcf.Unmarshal([]byte(start+truncated), &got, gcf.Salvage())
		if e, ok := errors.AsType[*gcf.Error](err); !ok || e.Code != "duplicate_key" || errors.Is(err, gcf.ErrTruncated) || got.A+got.B != "" || got.Rows != nil {
			t.Errorf("%q gives %+v and %v, want nothing and duplicate_key", truncated, got, err)
		}
	}
}

// touchy panics when it is marshaled empty.
type touchy string

func (s touchy) MarshalText() ([]byte, error) {
	if s == "" {
		panic("empty")
	}
	return []byte(s), nil
}

func TestTableWriterLosesNoRowAfterAPanic(t *testing.T) {
	type row struct {
		ID   int
		Name touchy
	}
	var out bytes.Buffer
	w := gcf.NewTableWriter[row](&out, "")
	func() {
		defer func() { _ = recover() }()
		t.Errorf("Write returned %v, want a panic", w.Write(&row{ID: 1}))
	}()
	if err := w.Write(&row{2, "b"}); err != nil {
		t.Fatal(err)
	}
	const want = "GCF profile=generic\n## [?]{ID,Name}\n2|b\n##! summary counts=1\n"
	if err := w.Close(); err != nil || out.String() != want {
		t.Errorf("got %q and %v, want %q", out.String(), err, want)
	}
}
