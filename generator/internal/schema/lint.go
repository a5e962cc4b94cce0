package schema

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
)

// reportClash refuses a clash that involves a gcf tag. Any other is one that
// encoding/json has been settling all along, so it only earns a warning.
func (b *builder) reportClash(t types.Type, clash fields.Clash, at site) {
	selector := func(f fields.Field) string {
		path, _ := b.follow(t, f.Index, at)
		names := make([]string, len(path))
		for i, step := range path {
			names[i] = step.Name()
		}
		return strings.Join(names, ".")
	}
	var rivals []string
	for _, f := range clash.Fields {
		rivals = append(rivals, selector(f))
	}
	problem := fmt.Sprintf("%s share the name %q", strings.Join(rivals, " and "), clash.Name)
	_, here := b.follow(t, clash.Fields[len(clash.Fields)-1].Index[:1], at)
	switch {
	case slices.ContainsFunc(clash.Fields, func(f fields.Field) bool { return f.Tag.HasGCF }):
		b.fault(here, problem+"; rename one")
	case clash.Winner != nil:
		b.warn(here, problem+", so only "+selector(*clash.Winner)+" is written, as in encoding/json; rename one")
	default:
		b.warn(here, problem+", so none is written, as in encoding/json; rename one")
	}
}

// warnOfCommas warns of a gcf tag whose name was probably not meant as one.
// Most roles are also everyday names, such as "type", so a role needs a second sign.
func (b *builder) warnOfCommas(t types.Type, members []fields.Field, at site) {
	for _, m := range members {
		if !m.Tag.HasGCF || m.Tag.Role != "" {
			continue
		}
		path, here := b.follow(t, m.Index, at)
		role := tag.Role(m.Name)
		suspect := lacksRole(members, role)
		if e := elem(path[len(path)-1].Type().Underlying()); e != nil && (role == tag.Symbols || role == tag.Edges) {
			suspect = suspect || b.hasRoles(pointee(e))
		}
		if suspect {
			b.warn(here, fmt.Sprintf(`gcf:"%s" is a name; for the option, write gcf:",%[1]s"`, m.Name))
		}
	}
}

// warnOfPrivate warns of a struct without members that has data all the same.
func (b *builder) warnOfPrivate(t types.Type, at site) {
	if b.dir == Encode && b.holdsOnlyPrivate(t, map[*types.Struct]bool{}) {
		b.warn(at, "the fields of "+b.show(t)+" are all unexported, so it is written as an empty object; export some, give it MarshalJSON or MarshalText, or tag what holds it gcf:\"-\"")
	}
}

func (b *builder) holdsOnlyPrivate(t types.Type, seen map[*types.Struct]bool) bool {
	st, private := b.structOf(t), false
	if seen[st] {
		return false
	}
	seen[st] = true
	for _, f := range b.Fields(st) {
		switch {
		case f.Embeds != nil && !f.Tag.Skip:
			private = private || b.holdsOnlyPrivate(f.Embeds, seen)
		case f.Exported:
			return false // hidden on purpose
		default:
			private = private || f.Name != "_"
		}
	}
	return private
}

// warnOfHiddenRole warns of a key or a role on a field that json:"-" keeps hidden.
func (b *builder) warnOfHiddenRole(structTag string, at site) {
	if own, _ := tag.Parse(reflect.StructTag(structTag).Get("gcf"), ""); own.Key || own.Role != "" {
		b.warn(at, `json:"-" hides the field, so its role has no effect; to have it in GCF only, give it a name in the gcf tag`)
	}
}

// lacksRole reports whether the members have roles that go with role, but not role itself.
func lacksRole(members []fields.Field, role tag.Role) bool {
	return role.Owner() != tag.NoOwner &&
		slices.ContainsFunc(members, func(m fields.Field) bool { return m.Tag.Role.Owner() == role.Owner() }) &&
		!slices.ContainsFunc(members, func(m fields.Field) bool { return m.Tag.Role == role })
}

func (b *builder) hasRoles(t types.Type) bool {
	st := b.structOf(t)
	return st != nil && slices.ContainsFunc(b.Fields(st), func(f fields.Declared[*types.Struct]) bool { return f.Tag.Role != "" })
}
