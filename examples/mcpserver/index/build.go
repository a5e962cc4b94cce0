package index

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"
)

// A builder turns loaded packages into a snapshot.
type builder struct {
	*snapshot
	dir     string
	fset    *token.FileSet
	owners  map[*types.Package]map[types.Object]*types.TypeName
	objects map[types.Object]*symbol

	mu    sync.Mutex // files are parsed concurrently
	lines map[string][]string
}

func newBuilder(dir string) *builder {
	return &builder{
		snapshot: &snapshot{packages: map[string]*pkg{}, symbols: map[string]*symbol{}},
		dir:      dir,
		fset:     token.NewFileSet(),
		owners:   map[*types.Package]map[types.Object]*types.TypeName{},
		objects:  map[types.Object]*symbol{},
		lines:    map[string][]string{},
	}
}

// parse keeps the text that was parsed, so that quoted code fits its line numbers whatever happens to the file.
func (b *builder) parse(fset *token.FileSet, name string, src []byte) (*ast.File, error) {
	b.mu.Lock()
	b.lines[name] = strings.Split(string(src), "\n")
	b.mu.Unlock()
	return parser.ParseFile(fset, name, src, parser.ParseComments|parser.SkipObjectResolution)
}

func (b *builder) build(loaded []*packages.Package) *snapshot {
	// A package with tests is loaded once without them and once with. The first gets the shared files.
	slices.SortFunc(loaded, func(x, y *packages.Package) int {
		return cmp.Or(cmp.Compare(x.ForTest, y.ForTest), cmp.Compare(x.ID, y.ID))
	})
	seen := map[*ast.File]bool{}
	for _, from := range loaded {
		if from.Name == "main" && strings.HasSuffix(from.ID, ".test") {
			continue // written by the go command
		}
		path := cmp.Or(from.PkgPath, from.ID)
		if b.packages[path] == nil {
			b.packages[path] = &pkg{command: from.Name == "main"}
		}
		p := b.packages[path]
		p.imports = slices.AppendSeq(p.imports, maps.Keys(from.Imports))
		if from.ForTest == "" {
			p.errors = b.problems(from)
		} else {
			p.errorsTests = b.problems(from)
		}
		for _, file := range from.Syntax {
			if !seen[file] {
				seen[file] = true
				b.addFile(p, from, file)
			}
		}
	}
	b.addImplementations(loaded)
	return b.snapshot
}

// problems prefers the parser's errors, and then the type checker's: the others repeat them.
func (b *builder) problems(from *packages.Package) []string {
	byKind := map[packages.ErrorKind][]string{}
	var missing []packages.Error
	for _, path := range slices.Sorted(maps.Keys(from.Imports)) {
		if imported := from.Imports[path]; imported.Name == "" {
			b.unresolved = true
			// The go command knows why, and often the remedy.
			for _, e := range imported.Errors {
				missing = append(missing, packages.Error{Pos: e.Pos, Msg: e.Msg, Kind: packages.TypeError})
			}
		}
	}
	for _, e := range append(missing, from.Errors...) {
		text := e.Msg
		if e.Pos != "" && e.Pos != "-" {
			text = e.Pos + ": " + text
		}
		byKind[e.Kind] = append(byKind[e.Kind], strings.ReplaceAll(text, b.dir+string(filepath.Separator), ""))
	}
	for _, kind := range []packages.ErrorKind{packages.ParseError, packages.TypeError, packages.ListError} {
		if found := byKind[kind]; len(found) > 0 {
			return found
		}
	}
	return byKind[packages.UnknownError]
}

// locate returns where pos is, and the code on its line. A line directive is followed only where
// it leads to Go source, as those of cgo do.
func (b *builder) locate(pos token.Pos) (file string, line int, code string) {
	at := b.fset.PositionFor(pos, false)
	if origin := b.fset.Position(pos); !strings.HasSuffix(at.Filename, ".go") && strings.HasSuffix(origin.Filename, ".go") {
		at = origin
		if b.lines[at.Filename] == nil {
			src, _ := os.ReadFile(at.Filename) // without it, only the quotation is missing
			b.lines[at.Filename] = strings.Split(string(src), "\n")
		}
	}
	if lines := b.lines[at.Filename]; at.Line >= 1 && at.Line <= len(lines) {
		code = shorten(strings.TrimSpace(lines[at.Line-1]))
	}
	file = at.Filename
	if below, ok := strings.CutPrefix(file, b.dir+string(filepath.Separator)); ok {
		file = below
	}
	return filepath.ToSlash(file), at.Line, code
}

func shorten(text string) string {
	const most = 160
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
