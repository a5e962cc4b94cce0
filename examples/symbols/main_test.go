package main

import (
	"bytes"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestOutput(t *testing.T) {
	var stdout, stderr strings.Builder
	if err := run("./testdata/shapes", &stdout, &stderr); err != nil {
		t.Fatal(err)
	}
	const want = `GCF profile=generic
package="./testdata/shapes"
## symbols [5]{name,kind,receiver,file=shapes.go,line}
Sides|const|~|4
Unit|var|~|6
Box|type|~|8
New|func|~|10
Grow|method|Box|12
`
	if stdout.String() != want {
		t.Errorf("got\n%swant\n%s", &stdout, want)
	}
	const sizes = "\n5 symbols: 178 bytes as GCF, 353 as JSON (50% of the size)\n"
	if stderr.String() != sizes {
		t.Errorf("got %q, want %q", &stderr, sizes)
	}
}

func TestRealPackageDecodesBack(t *testing.T) {
	var stdout bytes.Buffer
	if err := run("net/http", &stdout, io.Discard); err != nil {
		t.Fatal(err)
	}
	var got Listing
	if err := got.UnmarshalGCF(stdout.Bytes()); err != nil {
		t.Fatal(err)
	}
	if want, err := list("net/http"); err != nil || !reflect.DeepEqual(&got, want) {
		t.Errorf("the decoded listing differs from the one encoded (%v)", err)
	}
	if !slices.ContainsFunc(got.Symbols, func(s Symbol) bool { return s.Receiver == "Client" && s.Name == "Do" }) {
		t.Error("Client.Do is not listed")
	}
}

func TestUnknownPackage(t *testing.T) {
	err := run("./testdata/absent", io.Discard, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "absent") {
		t.Errorf("got %v, want an error that names the package", err)
	}
}
