package scale

import (
	"fmt"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/graph"
)

// Shape is a family of payloads that grow in one direction.
type Shape struct {
	Name  string
	Unit  string // what grows
	Usual int    // how many of those a usual payload has

	payload func(n int) string
	target  func() any // nil for an interface value
}

const generic = "GCF profile=generic\n"

// times repeats format, in which % stands for the index, with separator between.
func times(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(format, "%", fmt.Sprint(i))
	}
	return strings.Join(parts, separator)
}

func table(rows int, columns, row string) string {
	return fmt.Sprintf("## [%d]{%s}\n%s\n", rows, columns, times(rows, row, "\n"))
}

// Shapes returns all shapes. The last ones aim at work that is easily made quadratic.
func Shapes() []Shape {
	return []Shape{
		{Name: "flat", Unit: "rows", Usual: 500, payload: func(n int) string {
			return generic + table(n, "id,name,price,ok", "%|item %|%.5|true")
		}},
		{Name: "deep", Unit: "levels", Usual: 5, payload: deep},
		{Name: "wide", Unit: "columns", Usual: 100, payload: func(n int) string {
			return generic + table(10, times(n, "column_%", ","), strings.Repeat("%|", n-1)+"%")
		}},
		{Name: "ragged", Unit: "rows, each with its own column", Usual: 20, payload: ragged},
		{Name: "members", Unit: "keys of one object", Usual: 500, payload: func(n int) string {
			return generic + times(n, "key_%=%", "\n") + "\n"
		}},
		{Name: "attachments", Unit: "in each row", Usual: 50, payload: func(n int) string {
			row := "@% " + strings.Repeat("^|", n-1) + "^\n" + times(n, ".list_% [2]: 1,2", "\n")
			return generic + table(10, times(n, "list_%", ","), row)
		}},
		{Name: "paths", Unit: "steps in each column", Usual: 5, payload: func(n int) string {
			// There are more headers than the parser remembers, so each is resolved every time.
			return generic + times(30, `## t% [1]{"%`+strings.Repeat(">"+strings.Repeat("step", 10), n-1)+`"}`+"\n1\n", "")
		}},
		{Name: "keyed", Unit: "header fields and keyed tables", Usual: 100, payload: func(n int) string {
			return "GCF profile=generic " + times(n, "f%=1", " ") + " key=id\n" + times(n, "## t% [1]{@id,v}\n%|x", "\n") + "\n"
		}},
		{Name: "graph", Unit: "symbols and edges", Usual: 200, target: func() any { return new(graph.Payload) }, payload: func(n int) string {
			return fmt.Sprintf("GCF profile=graph symbols=%d edges=%[1]d\n## targets\n%s\n## edges [%[1]d]\n%[3]s\n",
				n, times(n, "@% fn pkg.F% 0.50 lsp", "\n"), times(n, "@0<@% calls", "\n"))
		}},
		{Name: "repairs", Unit: "objects, one repair each", Usual: 200, target: func() any { return new([]struct{ Tags []string }) }, payload: func(n int) string {
			return generic + fmt.Sprintf("## [%d]\n", n) + times(n, "@% {}\n  Tags[1]: [\"%\"]", "\n") + "\n"
		}},
	}
}

func deep(n int) string {
	var b strings.Builder
	b.WriteString(generic)
	for level := range n - 1 {
		indent := strings.Repeat("  ", level)
		b.WriteString(times(10, indent+"key_%=%", "\n") + "\n" + indent + "## next\n")
	}
	return b.String()
}

func ragged(n int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s## [%d]{%s}\n", generic, n, times(n, "column_%", ","))
	for i := range n {
		b.WriteString(strings.Repeat("~|", i) + "1" + strings.Repeat("|~", n-1-i) + "\n")
	}
	return b.String()
}
