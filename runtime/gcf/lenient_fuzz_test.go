package gcf_test

import (
	"bytes"
	"errors"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/lenient"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/lenienttest"
)

func FuzzLenient(f *testing.F) {
	for _, seed := range genericSeeds {
		f.Add("GCF" + seed)
	}
	for _, clean := range []string{pairsClean, graphClean, pairTable, graphBody} {
		f.Add(clean)
		f.Add("\uFEFF\n" + indented(clean, "  "))
		f.Add("Here:\n```gcf\n" + clean + "```\nMore?")
	}
	f.Add("As asked:\nGCF tool=t symbols=1\n## targets\n@0 fn a 0.9 lsp\n##! summary symbols=1\n")
	f.Add("GCF a=b profile=generic\n## [2]{ID,Name=true}\n1\n2\n")
	f.Add("GCF profile=generic\n## owner\nnAme=0")
	for _, form := range lenienttest.Forms {
		f.Add(form.Input)
	}
	for _, refusal := range lenienttest.Refusals {
		f.Add(refusal.Input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		data := []byte(input)
		if text, ok := checkLeniency[jsonText](t, data); ok {
			checkSurvives(t, text)
		}
		if rows, ok := checkLeniency[[]pair](t, data); ok {
			checkEncodes(t, rows)
		}
		checkTyped(t, data)
		if g := new(graph.Payload); gcf.Unmarshal(data, g, gcf.Lenient()) == nil {
			checkGraphEncodes(t, data, g)
		}
		switch text, err := gcf.ToJSON(data, gcf.Lenient(), gcf.Salvage()); {
		case text == nil:
			checkRefusal(t, data, err)
		case err != nil && !errors.Is(err, gcf.ErrTruncated):
			t.Fatalf("%s comes with an error that is not ErrTruncated: %v", text, err)
		default:
			checkSurvives(t, text)
		}
	})
}

// checkTyped checks that generated code, the walker and Rows agree, and that allowing wrong counts changes no other result.
func checkTyped(t *testing.T, data []byte) {
	type walked lenienttest.Reply
	got, ok := checkLeniency[lenienttest.Reply](t, data)
	if same, sameOK := checkLeniency[walked](t, data); ok != sameOK || ok && !reflect.DeepEqual(got, lenienttest.Reply(same)) {
		t.Fatalf("generated code gives %+v, %v, and the walker %+v, %v", got, ok, same, sameOK)
	}
	var miscounted lenienttest.Reply
	if err := gcf.Unmarshal(data, &miscounted, gcf.AllowWrongCounts()); ok && (err != nil || !reflect.DeepEqual(got, miscounted)) {
		t.Fatalf("%+v becomes %+v, %v if counts may be wrong", got, miscounted, err)
	}
	var rows []lenienttest.Row
	for row, err := range gcf.Rows[lenienttest.Row](bytes.NewReader(data), "rows", gcf.Lenient()) {
		if err != nil {
			return
		}
		rows = append(rows, row)
	}
	if ok && len(rows) > 0 && !reflect.DeepEqual(rows, got.Rows) {
		t.Fatalf("Rows gives %+v, and Unmarshal %+v", rows, got.Rows)
	}
}

// jsonText takes any value, as JSON.
type jsonText []byte

func (j *jsonText) UnmarshalJSON(text []byte) error {
	*j = bytes.Clone(text)
	return nil
}

// Lenient decoding refuses or reads in another way the valid forms by which a model more likely means something else.
var (
	validButDoubtful = regexp.MustCompile(`no count shows|stands in the header line|table in Markdown|whether the brackets|may not be a list|could be null|are not indented`)
	bracketedString  = regexp.MustCompile(`\]:[ \t]*\[.*("|,[ \t]).*\]`)
)

// checkLeniency checks that lenient decoding makes repairs exactly if strict decoding fails, and
// otherwise gives the same value.
func checkLeniency[T any](t *testing.T, data []byte) (got T, ok bool) {
	var want T
	var repairs []gcf.Repair
	strict := gcf.Unmarshal(data, &want, gcf.DisallowUnknownFields())
	err := gcf.Unmarshal(data, &got, gcf.DisallowUnknownFields(), gcf.Lenient(), gcf.ListRepairs(&repairs))
	switch {
	case strict == nil && err != nil && validButDoubtful.MatchString(err.Error()):
	case strict == nil && (err != nil || len(repairs) > 0) && bracketedString.Match(data):
	case strict == nil && (err != nil || len(repairs) > 0 || !reflect.DeepEqual(got, want)):
		t.Fatalf("strict: %v\nlenient: %v, %v, %v", want, got, repairs, err)
	case err != nil:
		if cause, _ := errors.AsType[*gcf.Error](err); cause == nil || cause.Code != "type_mismatch" && !strings.HasPrefix(cause.Problem, "reading a graph") {
			checkRefusal(t, data, err)
		}
	case strict != nil && len(repairs) == 0:
		t.Fatalf("the repairs are %v, and the strict error is %v", repairs, strict)
	}
	line := 1
	for _, r := range repairs {
		if r.Line < line || r.Line > bytes.Count(data, []byte("\n"))+1 {
			t.Fatalf("the repairs are out of order, or outside the input: %v", repairs)
		}
		line = r.Line
	}
	return got, err == nil
}

func checkEncodes[T any](t *testing.T, want T) {
	var got T
	encoded, err := gcf.Marshal(want)
	if err == nil {
		err = gcf.Unmarshal(encoded, &got)
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%v came back as %v, %v", want, got, err)
	}
}

// Encoding sorts a graph and rounds its scores, so it is from then on that nothing may change.
func checkGraphEncodes(t *testing.T, data []byte, g *graph.Payload) {
	// The generic profile can fill a Payload with what is no graph.
	mended, _ := lenient.Reading{}.Unwrap(string(data))
	if line, _, _ := strings.Cut(mended.Text, "\n"); strings.Fields(line)[1] != "profile=graph" {
		return
	}
	encoded, err := g.MarshalGCF()
	var again graph.Payload
	if err == nil {
		err = again.UnmarshalGCF(encoded)
	}
	if err != nil || len(again.Symbols) != len(g.Symbols) || len(again.Edges) != len(g.Edges) {
		t.Fatalf("%v came back as %v, %v", g, again, err)
	}
	checkEncodes(t, again)
}
