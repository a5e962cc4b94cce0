package release

import (
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/gcfgen/gcfgen/"

// Whatever can be reached from wire is a promise, the members of the internal types that it
// aliases included. So each must be needed by generated code, frozen here, and documented.
func TestAllOfWireIsFrozenAndDocumented(t *testing.T) {
	patterns := []string{module + "runtime/wire"}
	for _, release := range releases {
		patterns = append(patterns, "./testdata/"+release.folder)
	}
	pkgs, err := packages.Load(&packages.Config{Context: t.Context(), Mode: packages.LoadSyntax}, patterns...)
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("loading %v: %v", patterns, err)
	}
	promised, frozen, docs := surface{}, map[types.Object]bool{}, ""
	for _, pkg := range pkgs {
		if pkg.Name == "wire" {
			for _, name := range pkg.Types.Scope().Names() {
				promised.add("wire", pkg.Types.Scope().Lookup(name))
			}
			for _, file := range pkg.Syntax {
				for _, comment := range file.Comments {
					docs += comment.Text()
				}
			}
			continue
		}
		for id, obj := range pkg.TypesInfo.Uses {
			if strings.HasSuffix(pkg.Fset.File(id.Pos()).Name(), "frozen.go") {
				frozen[origin(obj)] = true
			}
		}
	}
	if names := slices.Collect(maps.Values(promised)); !slices.Contains(names, "wire.Graph.Symbols.Score") || !slices.Contains(names, "wire.Writer.End") {
		t.Fatalf("the search misses members of wire: %v", names)
	}
	for obj, name := range promised {
		if !frozen[obj] {
			t.Errorf("no frozen file uses %s; unexport it, or freeze a release that needs it", name)
		}
		if !regexp.MustCompile(`\b` + obj.Name() + `\b`).MatchString(docs) {
			t.Errorf("wire exposes %s without documenting it", name)
		}
	}
	t.Logf("wire promises %d names, methods and fields", len(promised))
}

// surface holds exported objects, each with a way to reach it.
type surface map[types.Object]string

func (s surface) add(owner string, obj types.Object) {
	obj = origin(obj)
	if obj.Exported() && s[obj] == "" {
		s[obj] = owner + "." + obj.Name()
		s.addMembers(s[obj], obj.Type())
	}
}

func (s surface) addMembers(owner string, t types.Type) {
	switch t := types.Unalias(t).(type) {
	case interface{ Elem() types.Type }:
		s.addMembers(owner, t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			s.add(owner, field)
			if field.Embedded() {
				s.addMembers(owner, field.Type())
			}
		}
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg == nil || !strings.HasPrefix(pkg.Path(), module) {
			return
		}
		for _, receiver := range []types.Type{t, types.NewPointer(t)} {
			for method := range types.NewMethodSet(receiver).Methods() {
				s.add(owner, method.Obj())
			}
		}
		s.addMembers(owner, t.Underlying())
	}
}

// origin returns the declared field or method behind that of an instance of a generic type.
func origin(obj types.Object) types.Object {
	switch obj := obj.(type) {
	case *types.Var:
		return obj.Origin()
	case *types.Func:
		return obj.Origin()
	}
	return obj
}
