package deltawire

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Applying a delta looks for no contradictions: the new root decides whether the result is right.

// apply returns what the body of a delta makes of v.
func (p *Place) apply(v, body *value) (value, *fault.Error) {
	rows, _, ok := p.split(v)
	if !ok {
		return null, invalid("the delta's list or key is not that of its base")
	}
	var next value
	edited := p.patchedRows(&rows, body.at(patched))
	if len(p.Key) == 0 {
		next = merge(&rows, namesIn(body.at(removed)), &edited, body.at(changed), body.at(added))
	} else {
		next = p.applyRows(&rows, &edited, body)
	}
	for depth, step := range slices.Backward(p.Way) {
		var gone []string
		for _, path := range namesIn(body.at(unset)) {
			if at, name := p.locate(path); at == depth {
				gone = append(gone, name)
			}
		}
		members, given := emptyObject, body.at(set)
		members.add(step, next)
		for i, path := range given.names {
			if at, name := p.locate(path); at == depth {
				members.add(name, given.members[i])
			}
		}
		next = merge(v.at(p.Way[:depth]...), gone, &members)
	}
	return next, nil
}

// applyRows returns the new list. Moved rows take their positions, and the others fill the rest in order.
func (p *Place) applyRows(rows, edited, body *value) value {
	given := emptyObject
	for _, row := range slices.Concat(body.at(changed).members, body.at(added).members) {
		given.add(p.keyOf(&row), row)
	}
	var gone []string
	for _, row := range body.at(removed).members {
		gone = append(gone, p.keyIn(&row))
	}
	merged, positions := merge(rows, gone, edited, &given), make(map[string]string)
	for _, row := range body.at(moved).members {
		positions[p.keyIn(&row)] = row.at(newIndex).token
	}
	placed, others := make([]*value, len(merged.members)), []*value(nil)
	for i, key := range merged.names {
		at, err := strconv.Atoi(positions[key])
		if err == nil && at >= 0 && at < len(placed) && placed[at] == nil {
			placed[at] = &merged.members[i]
		} else {
			others = append(others, &merged.members[i])
		}
	}
	list := emptyArray
	for _, row := range placed {
		if row == nil {
			row, others = others[0], others[1:]
		}
		list.add("", *row)
	}
	return list
}

// keyIn undoes keyRow.
func (p *Place) keyIn(row *value) string {
	tokens := make([]string, len(p.Key))
	for i, path := range p.Key {
		tokens[i] = row.at(path).token
	}
	return strings.Join(tokens, "\n")
}

// merge returns an object without the members that are gone, and with those of the given objects.
// One that it had keeps its place, and the others come last.
func merge(object *value, gone []string, given ...*value) value {
	latest := make(map[string]*value, len(object.names))
	all := append([]*value{object}, given...)
	for _, o := range all {
		for i, name := range o.names {
			latest[name] = &o.members[i]
		}
	}
	for _, name := range gone {
		delete(latest, name)
	}
	merged := emptyObject
	for _, o := range all {
		for _, name := range o.names {
			if member := latest[name]; member != nil {
				merged.add(name, *member)
			}
			delete(latest, name)
		}
	}
	return merged
}

func stringOf(s string) value { return value{token: string(scalar.AppendQuoted(nil, s))} }

// namesIn returns the strings of a list.
func namesIn(list *value) (names []string) {
	for _, v := range list.members {
		if v.token[0] == '"' {
			names = append(names, scalar.Unescape(v.token[1:len(v.token)-1]))
		}
	}
	return names
}
