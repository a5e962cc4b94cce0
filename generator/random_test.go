package generator_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/generator"
	// The program compiles against the runtime, so a change to it must void go test's cache.
	_ "github.com/gcfgen/gcfgen/runtime/gcf"
)

var (
	seed = flag.Uint64("seed", 1, "the seed for TestRandomTypes")
	keep = flag.String("keep", "", "a new directory in which TestRandomTypes leaves its program")
)

// TestRandomTypes invents types in two packages, generates code for them, and runs
// testdata/random, which holds that code and the walker to the law.
func TestRandomTypes(t *testing.T) {
	dir := *keep
	if dir == "" {
		dir = t.TempDir()
	}
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, os.DirFS("testdata/random")); err != nil {
		t.Fatal(err)
	}
	for name, src := range randomModule(root) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(src), 0o644); err != nil {
			t.Fatal(err)
		}
	}

	t.Setenv("GOWORK", "off")
	if _, err := generator.Generate(t.Context(), generator.Config{Dir: dir}); err != nil {
		t.Fatal(err)
	}
	// Optimizing the generated code would take most of the time.
	run := exec.CommandContext(t.Context(), "go", "run", "-buildvcs=false", "-gcflags=-N -l", ".")
	run.Dir = dir
	if out, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v; to see the types, add -seed=%d -keep=DIR\n%s", err, *seed, out)
	}
}

// randomModule returns the files that complete testdata/random, by name.
func randomModule(root string) map[string]string {
	random := rand.New(rand.NewPCG(*seed, 0))
	lib, main := &inventor{Rand: random}, &inventor{Rand: random, lib: "lib."}
	lib.declare("L", 40)
	for _, d := range lib.declared {
		if strings.HasPrefix(d.src, "L") {
			d.src = "lib." + d.src
			main.declared = append(main.declared, d)
		}
	}
	main.declare("T", 120)

	// A survey has words of 64 members, and none beyond 256.
	for _, width := range []int{70, 200, 260} {
		fmt.Fprintf(&main.src, "type Wide%d []struct {\n", width)
		for i := range width {
			fmt.Fprintf(&main.src, "\tF%d %s `json:\",omitempty\"`\n", i, []string{"*string", "*string", "bool", "*struct{ N int8 }", "int8"}[i%5])
		}
		main.src.WriteString("}\n\n")
		main.declared = append(main.declared, invented{src: fmt.Sprint("Wide", width)})
	}

	// A type is walked, and has generated code through a selected twin and a holder.
	var subjects strings.Builder
	for i, d := range main.declared {
		fmt.Fprintf(&main.src, "//go:generate gcfgen\ntype Holder%d struct{ V %s `json:\",omitzero\"` }\n\n", i, d.src)
		fmt.Fprintf(&subjects, "\tgenerated[Holder%d](),\n", i)
		if !d.pointer {
			// The type in between says that any marshaler is dropped on purpose.
			fmt.Fprintf(&main.src, "type bare%d %s\n\n//go:generate gcfgen\ntype Twin%[1]d bare%[1]d\n\n", i, d.src)
			fmt.Fprintf(&subjects, "\treflect.TypeFor[%s](), generated[Twin%d](),\n", d.src, i)
		}
	}
	return map[string]string{
		"go.mod":       fmt.Sprintf("module example.com/m\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", "github.com/gcfgen/gcfgen", root),
		"lib/types.go": "package lib\n\n" + lib.src.String(),
		"types.go": fmt.Sprintf("package main\n\nimport (\n\t\"reflect\"\n\n\t\"example.com/m/lib\"\n)\n\nconst seed = %d\n\n%svar subjects = []reflect.Type{\n%s}\n",
			*seed, &main.src, &subjects),
	}
}
