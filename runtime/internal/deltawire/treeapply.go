package deltawire

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// applyToTree returns what a parsed delta makes of v. It looks for no contradictions: the new root decides
// whether the result is right.
func applyToTree(v value, p *parser.Parser, root *parser.Value, c *config.Config) (state, *fault.Error) {
	body, err := parsed(&p.Document, root, c)
	if err != nil {
		return state{}, err
	}
	unknown := func(section value) bool {
		return !slices.Contains([]string{added, changed, patched, removed, moved, setMembers, unsetMembers}, section.name)
	}
	if body.token != object || slices.ContainsFunc(body.members, unknown) {
		return state{}, fault.New(fault.MalformedDelta, "a delta has only the sections added, changed, patched, removed, moved, set and unset")
	}
	l := rowList{
		Path: strings.FieldsFunc(p.Header.Value("list"), func(r rune) bool { return r == '.' }),
		Key:  strings.FieldsFunc(p.Header.Value("key"), func(r rune) bool { return r == ',' }),
	}
	rows, _, ok := l.split(v)
	if !ok {
		return state{}, invalid("the delta's list or key is not that of its base")
	}
	// The objects around the rows are rebuilt from the innermost outwards.
	next := l.applyToRows(rows, body)
	for depth, inner := range slices.Backward(l.Path) {
		given := append([]value{next.named(strings.Clone(inner))}, l.atDepth(depth, body.at(setMembers).members)...)
		gone := l.atDepth(depth, namesIn(body.at(unsetMembers)))
		next = container(object, merge(v.at(l.Path[:depth]...).members, gone, given)...)
	}
	return state{root: next.root(), tree: next}, nil
}

// atDepth returns, under their own names, those of the members around the rows that one object on the way has.
func (l rowList) atDepth(depth int, around []value) (members []value) {
	for _, m := range around {
		if at, name := l.locate(m.name); at == depth {
			members = append(members, m.named(name))
		}
	}
	return members
}

// applyToRows returns the new list or map.
func (l rowList) applyToRows(rows []value, body value) value {
	patches, given := l.byKey(body.at(patched)), []value(nil)
	for _, row := range rows {
		if patch, ok := patches[row.name]; ok {
			given = append(given, container(object, merge(row.members, namesIn(patch.at(toUnset)), patch.at(toSet).members)...).named(row.name))
		}
	}
	whole := slices.Concat(body.at(changed).members, body.at(added).members)
	if len(l.Key) == 0 {
		return container(object, merge(rows, namesIn(body.at(removed)), append(given, whole...))...)
	}
	rows = merge(rows, each(body.at(removed).members, l.referred), append(given, each(whole, l.namedByKey)...))

	// Moved rows take their positions, and the others fill the rest in order.
	moves, placed, others := l.byKey(body.at(moved)), make([]value, len(rows)), []value(nil)
	for _, row := range rows {
		at, err := strconv.Atoi(moves[row.name].at(newIndex).token)
		if err == nil && at >= 0 && at < len(placed) && placed[at].token == "" {
			placed[at] = row
		} else {
			others = append(others, row)
		}
	}
	for i := range placed {
		if placed[i].token == "" {
			placed[i], others = others[0], others[1:]
		}
	}
	return container(array, placed...)
}

// byKey indexes the patched or the moved rows of a delta.
func (l rowList) byKey(section value) map[string]value {
	index := make(map[string]value, len(section.members))
	for _, reference := range section.members {
		index[l.referred(reference).name] = reference
	}
	return index
}

// merge returns the members without those that are gone, and with those that are given.
func merge(members, gone, given []value) []value {
	members, _ = Changes[value]{Changed: given, Removed: gone}.apply(members, value.nameOf)
	return members
}

// namesIn returns a member of each name in a list of strings.
func namesIn(list value) []value {
	return each(list.members, func(v value) value {
		return v.named(scalar.Unescape(strings.TrimSuffix(strings.TrimPrefix(v.token, `"`), `"`)))
	})
}
