package convert

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// gcfCommand is the path of the gcf command, built from this clone.
var gcfCommand string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "gcf")
	if err != nil {
		log.Fatal(err)
	}
	gcfCommand = filepath.Join(dir, "gcf.exe") // Windows needs the suffix, and others do not mind it
	status := 1
	if out, err := exec.Command("go", "build", "-C", "../../..", "-o", gcfCommand, "./cmd/gcf").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "building gcf: %v\n%s", err, out)
	} else {
		status = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
