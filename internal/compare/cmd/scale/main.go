// Scale prints, as Markdown, how the cost of each byte changes when a payload grows 10 and 100 times.
//
// Usage:
//
//	go run ./cmd/scale [-shape deep] [-time 500ms]
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"
	"time"

	"github.com/gcfgen/gcfgen/internal/compare/scale"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("scale: ")
	name := flag.String("shape", "", "the `name` of the one shape to measure")
	duration := flag.Duration("time", 200*time.Millisecond, "how much CPU time to spend on each figure")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; choose with -shape", flag.Arg(0))
	}
	shapes := slices.DeleteFunc(scale.Shapes(), func(s scale.Shape) bool { return *name != "" && s.Name != *name })
	if len(shapes) == 0 {
		log.Fatalf("there is no shape %q", *name)
	}
	// With a second processor, the collector would use up its idle time and have it counted.
	runtime.GOMAXPROCS(1)
	markdown, err := scale.Markdown(shapes, *duration)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Cost for each byte at 10 and 100 times the usual size, over that at the usual size. Linear is 1.\n\n%s", markdown)
}
