package gcf_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func TestAnErrorCarriesItsRemedy(t *testing.T) {
	decode := func(text string, opts ...gcf.Option) error {
		return gcf.Unmarshal([]byte(text), new(struct{ Name string }), opts...)
	}
	_, dangling := (&graph.Payload{Edges: []graph.Edge{{Source: "a;", Target: "a;", Type: "calls"}}}).MarshalGCF()
	type twoKeys struct {
		A, B int `gcf:",key"`
	}
	_, badTags := gcf.Marshal(twoKeys{})
	const generic, lenient = "GCF profile=generic\n", "lenient decoding (gcf.Lenient, or -lenient) accepts that"
	for _, test := range []struct {
		err                     error
		problem, remedy, option string
	}{
		{decode(generic, gcf.MaxInputSize(3)), "the input is larger than 3 bytes", "gcf.MaxInputSize sets this limit", "gcf.MaxInputSize"},
		{decode("a; b\n"), `a payload starts with "GCF profile=", not "a; b"`, strings.Replace(lenient, "accepts", "may accept", 1), "gcf.Lenient"},
		{decode(generic + "Name=1\n"), "cannot decode 1 into string, for it has no quotes", lenient, "gcf.Lenient"},
		{decode("GCF profile=generic delta=true\n"), "the payload is not a whole value but refers to an earlier one", "apply it with a delta.Consumer", "delta.Consumer"},
		{decode("GCF profile=graph session=true\n## targets\n@0  # previously transmitted\n"), "@0 refers to an earlier payload", "read a session with a graph.Receiver", "graph.Receiver"},
		{dangling, `no symbol is named "a;"`, "add it, or use graph.DropDanglingEdges", "graph.DropDanglingEdges"},
		{decode(generic + "a; b=1\n"), `"a; b" is not a key`, "quote one that is more than letters, digits and underscores", ""},
		{badTags, "gcf_test.twoKeys.B: an earlier field is the key already", "keep one, or join them in one field", ""},
	} {
		e, ok := errors.AsType[*gcf.Error](test.err)
		if !ok {
			t.Errorf("got %T, want an error about %q", test.err, test.problem)
		} else if e.Problem != test.problem || e.Remedy != test.remedy || e.Option != test.option {
			t.Errorf("got %q, %q, %q\nwant %q, %q, %q", e.Problem, e.Remedy, e.Option, test.problem, test.remedy, test.option)
		}
	}
}

func readSource(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEveryCodeHasAConstantAndIsDocumented(t *testing.T) {
	constants, page := strings.ToLower(readSource(t, "codes.go")), readSource(t, "../../docs/errors.md")
	codes := regexp.MustCompile(`(\w+) += "(\w+)"`).FindAllStringSubmatch(readSource(t, "../internal/fault/codes.go"), -1)
	if len(codes) == 0 {
		t.Fatal("found no codes")
	}
	for _, match := range codes {
		name, code := strings.ToLower(match[1]), match[2]
		declaration := regexp.MustCompile(`\tcode` + strings.ReplaceAll(code, "_", "") + ` += fault\.` + name + `\b`)
		if !declaration.MatchString(constants) || !strings.Contains(page, "`"+code+"`") {
			t.Errorf("%s is missing from codes.go or docs/errors.md", code)
		}
	}
}
