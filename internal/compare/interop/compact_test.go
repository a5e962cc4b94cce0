package interop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/internal/compare/workload/recorded"
	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

const (
	someLines   = `(.*\n)*`
	sharedTable = ` *\.\w+ \[[1-9]\]\n +[^@ ]` // it has rows and no header
)

// compact has the layouts that only gcf.Compact writes. The SDK has only to read them.
var compact = format{
	name:     "compact",
	values:   5_000,
	generate: compactTrial,
	layouts: map[string]string{
		"path columns over unequal keys":     `\]\{"owner>\w+","owner>\w+"\}\n(.*\n)?[^~|\n]+\|~$`,
		"keyed table of one member":          `\[1:\]\{`,
		"items under a name with a bracket":  `^## "a\[" \[1\]\n@0 =`,
		"empty inline array":                 `^ *\w+\[0\]:$`,
		"shared schema with path columns":    `^ *\.\w+ \[\d\]\{.*"\w+>\w+".*\n` + someLines + sharedTable,
		"shared schema with absent cells":    `^ *\.\w+ \[[1-9]\]\n +[^@ ].*\|~$`,
		"shared schema after an empty array": `^ *\.items \[0\].*\n` + someLines + sharedTable,
		"items in place of a table":          `\A.*\n## \[\d\]\n@0 \{\}\n(  \w+=.*\n)+@1 \{\}\n  \w+=`,
		"sections in place of a keyed table": `\A.*\n(## \w+\n(  \w+=.*\n)+){2,}\z`,
	},
}

func compactTrial(t *testing.T, r random) *trial {
	value := r.mould(pick(r, 2, 2, 3, 3, 4))()
	switch r.IntN(10) {
	case 0, 1, 2, 3:
		value = r.listing()
	case 4:
		value = r.strangers()
	case 5:
		value = pick[any](r, r.corner(), object{{"ids[]", []any{}}})
	}
	opts := []gcf.Option{gcf.Compact()}
	if r.oneIn(10) {
		opts = append(opts, gcf.NoFlatten())
	}
	return ownLayout(t, appendJSON(nil, value), value, opts...)
}

// listing returns rows like an API's. Their names are long enough for a shared header to pay.
func (r random) listing() any {
	record := func(inner mould) mould {
		ragged := r.oneIn(2)
		return func() any {
			o := object{}
			for _, key := range []string{"description", "created_at"} {
				if !ragged || !r.oneIn(4) {
					o = append(o, member{key, r.scalar()})
				}
			}
			if inner != nil {
				o = append(o, member{"author", inner()})
			}
			return o
		}
	}
	name, cell := "owner", record(nil)
	if r.oneIn(2) {
		name, cell = "items", r.arrays(record(pick(r, nil, cell, r.objects(0))))
	}
	rows := make([]any, 2+r.IntN(5))
	for i := range rows {
		rows[i] = object{{name, cell()}}
		if r.oneIn(8) {
			rows[i] = pick(r, object{{name, []any{}}}, object{{name, []any{}}}, object{{name, nil}}, object{})
		}
	}
	return rows
}

// strangers returns objects without a key in common, whose table would be mostly absent cells.
func (r random) strangers() any {
	var list []any
	var keyed object
	for i := range 2 + r.IntN(4) {
		var o object
		for n := range 1 + r.IntN(5) {
			o = append(o, member{fmt.Sprintf("k%d_%d", i, n), r.scalar()})
		}
		list, keyed = append(list, o), append(keyed, member{fmt.Sprint("m", i), o})
	}
	return pick[any](r, list, keyed, object{{r.key(), list}}, []any{object{{r.key(), keyed}}})
}

// ownLayout returns a trial of a layout that the SDK does not write.
func ownLayout(t *testing.T, text []byte, value any, opts ...gcf.Option) *trial {
	tr := fromJSON(t, genericInput{JSON: string(text), value: value}, opts...)
	tr.onlyRead = true
	return tr
}

func TestSDKReadsPublicResponses(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testenv.Shared(t, "responses"), "*", "*.json"))
	must(t, err)
	if len(files) == 0 {
		t.Fatal("no responses")
	}
	sdk := startSDK(t)
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		text = bytes.TrimSpace(text)
		tr := ownLayout(t, text, nil, gcf.Compact())
		ask(t, sdk, compact.name, []*trial{tr})
		if failed, reasons := tr.verify(t); failed != 0 {
			t.Errorf("%s: %.500s", file, strings.Join(reasons, "\n"))
		}
	}
}

func TestSDKReadsGeneratedEncoders(t *testing.T) {
	loads, err := recorded.Load(testenv.Shared(t, "responses"))
	must(t, err)
	sdk := startSDK(t)
	for _, w := range append(loads, workload.All()...) {
		if w.Name == "graph" {
			continue
		}
		v := w.Payloads()[0]
		text, err := json.Marshal(v)
		must(t, err)
		tr := ownLayout(t, text, nil)
		payload, err := gcf.Marshal(v, gcf.Spec35())
		must(t, err)
		tr.Ours = []string{string(payload)}
		ask(t, sdk, compact.name, []*trial{tr})
		if failed, reasons := tr.verify(t); failed != 0 {
			t.Errorf("%s: %.500s", w.Name, strings.Join(reasons, "\n"))
		}
	}
}
