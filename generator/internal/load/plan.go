package load

import (
	"cmp"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gcfgen/gcfgen/internal/genflag"
)

// planner works out the scope in which each selected type gets its methods.
type planner struct {
	*Package
	indexes  map[bool]*index // by whether the package is p_test
	selected map[declaration]scope
}

// extras are the flags that hold only for the types that are selected with them.
type extras struct {
	layout   genflag.Layout
	describe bool
}

func extrasOf(flags genflag.Values) extras { return extras{flags.Layout, flags.Describe} }

// ask adds to the extras of a type, which several directives may select.
func (pl planner) ask(decl declaration, asked extras) {
	old := pl.extras[decl.name.Pos()]
	pl.extras[decl.name.Pos()] = extras{cmp.Or(asked.layout, old.layout), old.describe || asked.describe}
}

// plan reads the directives and divides the selected types into units.
func (p *Package) plan(opts genflag.Values) {
	pl := planner{p, map[bool]*index{false: p.index(false), true: p.index(true)}, map[declaration]scope{}}
	p.Strict = opts.Strict
	tags := slices.Clone(opts.Tags)
	host := hostPlatform(nil)
	named := map[string]bool{}
	p.extras = map[token.Pos]extras{}
	repeated := false // whether the command line is that of a directive
	for _, f := range p.files {
		for _, d := range p.directives(f) {
			p.Strict = p.Strict || d.Strict
			tags = append(tags, d.Tags...)
			repeated = repeated || StartedBy(d.pos)
			if host.builds(f.when) {
				p.Directives = append(p.Directives, d.pos)
			}
			for _, name := range d.Types {
				named[name] = true
				pl.selectNamed(name, f.scope, extrasOf(d.Values), d.pos)
			}
			if len(d.Types) == 0 {
				for _, name := range d.above {
					pl.add(declaration{name, f}, f.scope, extrasOf(d.Values))
				}
			}
		}
	}
	for _, name := range opts.Types {
		// Under go generate, the command line repeats a directive.
		if !named[name] {
			pl.selectNamed(name, ordinary, extras{}, token.Position{Filename: p.Dir})
		}
	}
	// A directive's extras must not spread to the types of the others in the run that it starts.
	if !repeated {
		for decl := range pl.selected {
			if len(opts.Types) == 0 || slices.Contains(opts.Types, decl.name.Name) {
				pl.ask(decl, extrasOf(opts))
			}
		}
	}
	p.heirs, p.neighbours = pl.localHeirs(), map[string]*Package{}
	slices.Sort(tags)
	pl.divide(hostPlatform(slices.Compact(tags)))
}

// selectNamed selects each declaration of a name, since platforms may have their own.
func (pl planner) selectNamed(name string, from scope, asked extras, pos token.Position) {
	decls := pl.indexes[from == externalTest].types[name]
	if len(decls) == 0 {
		pl.Diags.Faultf(pos, "-type=%s: the package declares no such type; correct the name, or declare a type here that holds it", name)
	}
	for _, decl := range decls {
		pl.add(decl, max(from, decl.file.scope), asked)
	}
}

func (pl planner) add(decl declaration, s scope, asked extras) {
	pl.ask(decl, asked)
	if old, ok := pl.selected[decl]; !ok || s < old {
		pl.selected[decl] = s
	}
}

func (pl planner) divide(host platform) {
	scopes := maps.Clone(pl.selected)
	maps.Copy(scopes, pl.heirs)
	decls := slices.SortedFunc(maps.Keys(scopes), func(a, b declaration) int { return cmp.Compare(a.name.Pos(), b.name.Pos()) })
	units := map[string]*Unit{}
	for _, decl := range decls {
		s, when := scopes[decl], decl.file.when
		name, suffix := outputFor(when, s)
		u := units[name]
		if u == nil {
			u = &Unit{
				Package: pl.Package, File: name, Suffix: suffix, Constraint: text(when),
				when: when, scope: s, index: pl.indexes[s == externalTest], selected: pl.selected,
			}
			units[name] = u
			pl.admit(u, host, decl)
		}
		if u.Constraint != text(when) {
			pl.Diags.Faultf(pl.fset.Position(decl.name.Pos()), "%s: the constraints %q and %q both need the file %s; rename a build tag", decl.name, u.Constraint, text(when), name)
		}
		if _, ok := pl.selected[decl]; ok {
			u.roots = append(u.roots, decl)
		}
	}
	// The main file gets first pick of names.
	slices.SortStableFunc(pl.Units, func(a, b *Unit) int { return cmp.Compare(a.Suffix, b.Suffix) })
}

// admit adds u to the package, if it can be built and its file is ours to write.
func (pl planner) admit(u *Unit, host platform, first declaration) {
	var ok bool
	u.platform, ok = host.satisfying(u.when)
	if !ok {
		pl.Diags.Warnf(pl.fset.Position(first.name.Pos()), "%s: this Go toolchain builds nothing that satisfies %q, so %s is left as it is; run gcfgen with one that does", first.name, u.Constraint, u.File)
		pl.doubtAge(pl.Diags.Warnf)
		pl.Outputs = slices.DeleteFunc(pl.Outputs, func(name string) bool { return name == u.File })
		return
	}
	path := filepath.Join(pl.Dir, u.File)
	if _, err := os.Lstat(path); err == nil && !slices.Contains(pl.Outputs, u.File) {
		pl.Diags.Faultf(token.Position{Filename: path}, "gcfgen did not write this file, and will not overwrite it; rename or remove it")
	}
	pl.Units = append(pl.Units, u)
}
