package load

import (
	"go/ast"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/internal/genflag"
)

const (
	directivePrefix = "//go:generate"
	command         = "gcfgen"
)

// directive is a go:generate line that runs gcfgen on its own package.
type directive struct {
	genflag.Values
	pos   token.Position
	file  *file
	above []*ast.Ident // the types that it documents
}

// StartedBy reports whether go generate started this process for the directive at a position.
func StartedBy(at token.Position) bool {
	return filepath.Base(at.Filename) == os.Getenv("GOFILE") && strconv.Itoa(at.Line) == os.Getenv("GOLINE")
}

func (p *Package) directives(f *file) []directive {
	var found []directive
	documented := documentedTypes(f.syntax)
	aliases := map[string][]string{}
	for _, group := range f.syntax.Comments {
		for _, comment := range group.List {
			words := splitWords(comment.Text)
			if len(words) > 2 && words[0] == "-command" {
				aliases[words[1]] = words[2:]
				continue
			}
			if len(words) > 0 && aliases[words[0]] != nil {
				words = slices.Concat(aliases[words[0]], words[1:])
			}
			args, ok := arguments(words)
			if !ok {
				continue
			}
			d := directive{pos: p.fset.Position(comment.Pos()), file: f, above: documented[group]}
			if p.parseFlags(&d, args) {
				found = append(found, d)
			}
		}
	}
	return found
}

// parseFlags fills in d's options, and reports whether d is sound and selects types here.
func (p *Package) parseFlags(d *directive, args []string) bool {
	fs := genflag.NewSet(&d.Values)
	if err := fs.Parse(args); err != nil {
		p.Diags.Faultf(d.pos, "%v; a directive takes -type, -tags, -strict, -compact, -dense, -spec and -describe", err)
		return false
	}
	if d.Check || slices.ContainsFunc(fs.Args(), func(pattern string) bool { return path.Clean(pattern) != "." }) {
		return false
	}
	if len(d.Types) == 0 && len(d.above) == 0 {
		p.Diags.Faultf(d.pos, "the directive selects no type; put it directly above a package-level type, or add -type=Name")
		return false
	}
	return true
}

var word = regexp.MustCompile(`"(\\.|[^"\\])*"|\S+`)

// splitWords splits a directive as go generate does. Any other comment has no words.
func splitWords(comment string) []string {
	if !strings.HasPrefix(comment, directivePrefix+" ") && !strings.HasPrefix(comment, directivePrefix+"\t") {
		return nil
	}
	words := word.FindAllString(comment, -1)[1:]
	for i, w := range words {
		if unquoted, err := strconv.Unquote(w); err == nil && w[0] == '"' {
			words[i] = unquoted
		}
	}
	return words
}

// arguments returns what follows gcfgen, if the words run it: directly, or by go tool or go run.
func arguments(words []string) ([]string, bool) {
	viaGo := len(words) > 2 && words[0] == "go" && (words[1] == "tool" || words[1] == "run")
	for i, w := range words {
		name, _, _ := strings.Cut(path.Base(w), "@")
		if strings.TrimSuffix(name, ".exe") == command && w[0] != '-' {
			return words[i+1:], true
		}
		// Only the go command's own flags, and their values, may come before the program.
		if !viaGo || i >= 2 && !strings.HasPrefix(w, "-") && !takesValue(words[i-1]) {
			break
		}
	}
	return nil, false
}

func takesValue(word string) bool {
	return strings.HasPrefix(word, "-") && !strings.Contains(word, "=")
}

func documentedTypes(syntax *ast.File) map[*ast.CommentGroup][]*ast.Ident {
	documented := map[*ast.CommentGroup][]*ast.Ident{}
	for _, decl := range syntax.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok {
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					documented[decl.Doc] = append(documented[decl.Doc], spec.Name)
					documented[spec.Doc] = append(documented[spec.Doc], spec.Name)
				}
			}
		}
	}
	return documented
}
