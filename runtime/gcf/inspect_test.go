package gcf_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func ExampleInspect() {
	h, err := gcf.Inspect([]byte("GCF profile=generic delta=true base_root=sha256:aa new_root=sha256:bb key=id\n"))
	fmt.Println(h.Profile, h.Kind, h.BaseRoot, h.NewRoot, err)
	// Output:
	// generic delta sha256:aa sha256:bb <nil>
}

func TestInspectReadsTheFirstLine(t *testing.T) {
	for input, want := range map[string]gcf.Header{
		"GCF profile=generic":                                   {Profile: gcf.ProfileGeneric, Kind: gcf.KindFull},
		"GCF profile=generic\ndelta=true\n\xff":                 {Profile: gcf.ProfileGeneric, Kind: gcf.KindFull},
		"GCF profile=generic delta=false pack_root=r key=id\n":  {Profile: gcf.ProfileGeneric, Kind: gcf.KindFull, PackRoot: "r"},
		"GCF profile=graph\tsession=true\r\n## targets\r\n":     {Profile: gcf.ProfileGraph, Kind: gcf.KindFull, Session: true},
		"GCF profile=graph unchanged=true pack_root=r\r\n":      {Profile: gcf.ProfileGraph, Kind: gcf.KindUnchanged, PackRoot: "r"},
		"GCF profile=graph delta=true base_root=a new_root=b\n": {Profile: gcf.ProfileGraph, Kind: gcf.KindDelta, BaseRoot: "a", NewRoot: "b"},
	} {
		data := []byte(input)
		got, err := gcf.Inspect(data)
		clear(data)
		if got != want || err != nil {
			t.Errorf("%q: got %+v, %v; want %+v", input, got, err, want)
		}
	}
}

func TestInspectFailsAsDecodingDoes(t *testing.T) {
	for _, input := range []string{
		"", "GCF prof", "{}\n", "GCF profile=tree\n", "GCF profile=graph a=1 a=2\n", "GCF tool=find\n## targets\n@0 fn a 0.90 lsp\n",
		"\ufeffGCF profile=generic\na=1\n", "\xff\xfeG\x00", "```\nGCF profile=generic\na=1\n```\n", "GCF profile=generic\ra=1\r",
		"a=1\n\nGCF profile=generic\na=1\n", "## [2]{a}\n1\n2\n",
	} {
		_, got := gcf.Inspect([]byte(input))
		_, want := gcf.ToJSON([]byte(input))
		if got == nil || got.Error() != want.Error() || errors.Is(got, gcf.ErrTruncated) != errors.Is(want, gcf.ErrTruncated) {
			t.Errorf("%q: got %v, want %v", input, got, want)
		}
	}
}
