package release

import (
	"bytes"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	v1 "github.com/gcfgen/gcfgen/internal/release/testdata/v1"
	v2 "github.com/gcfgen/gcfgen/internal/release/testdata/v2"
	v3 "github.com/gcfgen/gcfgen/internal/release/testdata/v3"
)

var freeze = flag.Bool("freeze", false, "write the payloads that a release's folder lacks")

type payloads = map[string][]byte

var releases = []struct {
	folder string
	write  func() (payloads, error)
	read   func(payloads) error
}{
	{"v1", v1.Write, v1.Read},
	{"v2", v2.Write, v2.Read},
	{"v3", v3.Write, v3.Read},
}

func TestOldProgramsReadSavedAndNewPayloads(t *testing.T) {
	for _, release := range releases {
		t.Run(release.folder, func(t *testing.T) {
			// These need not equal the saved bytes, since the format may gain better layouts.
			fresh, err := release.write()
			if err != nil {
				t.Fatal(err)
			}
			if err := release.read(fresh); err != nil {
				t.Fatalf("reading what this runtime writes:\n%v", err)
			}
			saved := payloads{}
			for name, data := range fresh {
				saved[name] = load(t, filepath.Join("testdata", release.folder, "payloads", name+".gcf"), data)
			}
			if err := release.read(saved); err != nil {
				t.Errorf("reading what the release wrote:\n%v", err)
			}
			for name := range saved {
				damaged := maps.Clone(saved)
				damaged[name] = []byte("GCF profile=generic\nother=1\n")
				if err := release.read(damaged); err == nil || !strings.Contains(err.Error(), name+": ") {
					t.Errorf("the program does not check the payload %s", name)
				}
			}
		})
	}
}

// load returns a saved payload. With -freeze, it first saves fresh if there is none.
func load(t *testing.T, path string, fresh []byte) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if os.IsNotExist(err) && *freeze {
		data, err = fresh, os.WriteFile(path, fresh, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	// Git may have converted the line ends.
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}
