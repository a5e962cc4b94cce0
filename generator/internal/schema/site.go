package schema

import (
	"go/token"
	"go/types"
	"strings"
)

// site is where a message points: always into the user's package. A problem in
// another package is shown at the field that leads there.
type site struct {
	pos     token.Pos
	label   string // Type or Type.Field
	isField bool
	foreign string // pkg.Type.Field, if the problem lies outside the package
}

// enter moves to the declaration of t, if the package has it. An instance of a
// generic type stays where it is used, since its arguments are chosen there.
func (b *builder) enter(at site, t types.Type) site {
	if named, ok := t.(*types.Named); ok && named.Obj().Pkg() == b.unit.Types && named.TypeArgs().Len() == 0 {
		return site{pos: named.Obj().Pos(), label: named.Obj().Name()}
	}
	return at
}

// field moves to a field of the struct type owner.
func (b *builder) field(at site, owner types.Type, f *types.Var) site {
	_, named := types.Unalias(owner).(*types.Named)
	switch {
	case f.Pkg() == b.unit.Types && named:
		return site{pos: f.Pos(), label: b.show(owner) + "." + f.Name(), isField: true}
	case f.Pkg() == b.unit.Types:
		return site{pos: f.Pos(), label: at.label + "." + f.Name(), isField: true}
	case named && typeName(types.Unalias(owner)).Pkg() != b.unit.Types:
		at.foreign = b.show(owner) + "." + f.Name()
	case at.foreign != "":
		at.foreign += "." + f.Name()
	default:
		at.foreign = "field " + f.Name()
	}
	return at
}

func (at site) prefix() string {
	if at.foreign != "" {
		return at.label + ": in " + at.foreign
	}
	return at.label
}

// hide is the remedy for a value that cannot be encoded.
func (at site) hide() string {
	switch {
	case at.foreign != "":
		return `tag that field, or one that leads to it, gcf:"-"`
	case at.isField:
		return `tag it gcf:"-"`
	}
	return `give it MarshalJSON or MarshalText, or tag the fields that hold it gcf:"-"`
}

func (b *builder) fault(at site, message string) {
	b.refused[at] = true
	b.unit.Diags.Faultf(b.unit.Position(at.pos), "%s: %s", at.prefix(), message)
}

func (b *builder) warn(at site, message string) {
	b.unit.Diags.Warnf(b.unit.Position(at.pos), "%s: %s", at.prefix(), message)
}

// refuse reports a type that cannot be encoded. One that only cannot be decoded,
// such as a field behind a MarshalJSON with no UnmarshalJSON, is no reason to
// deny the user an encoder: the walker reports it if the input ever has it.
func (b *builder) refuse(t types.Type, at site, message string) *Value {
	if b.dir == Decode {
		return b.dynamic(t, at, b.show(t)+" can be encoded but not decoded")
	}
	b.fault(at, message)
	return &Value{Kind: Dynamic, Type: t}
}

// dynamic leaves a value to the reflection walker.
func (b *builder) dynamic(t types.Type, at site, reason string) *Value {
	if b.unit.Strict && !b.refused[at] {
		b.fault(at, reason+`, so it needs reflection; change the type, hide it with gcf:"-", or drop -strict`)
	}
	return &Value{Kind: Dynamic, Type: t}
}

// show writes a type as the user would.
func (b *builder) show(t types.Type) string {
	text := types.TypeString(t, func(pkg *types.Package) string {
		if pkg == b.unit.Types {
			return ""
		}
		return pkg.Name()
	})
	// From Go 1.27, go/types forgets the name once the alias is resolved.
	return strings.ReplaceAll(text, "interface{}", "any")
}
