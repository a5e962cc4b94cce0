package deltawire

// A row that has mostly stayed is not sent again. Its patch names it by its key, and has these two
// members. No path of a key has a space.
const (
	toSet   = "to set"
	toUnset = "to unset"
)

// patchOf returns what makes a row of an earlier one, unless that is half of the row or more.
func (p *Place) patchOf(earlier *entry, key string, row *value) (patch value, ok bool) {
	if len(earlier.Members) == 0 || !row.isObject() {
		return null, false
	}
	d, patch := compare(earlier.Members, row), p.keyRow(key)
	patch.addFilled(toSet, pick(emptyObject, row, append(d.edited, d.fresh...)))
	patch.addFilled(toUnset, listOf(d.gone, stringOf))
	return patch, patch.size < row.size/2
}

// patchedRows returns the rows that some patches name, by their keys and as they are afterwards.
func (p *Place) patchedRows(rows, patches *value) value {
	byKey := make(map[string]*value, len(patches.members))
	for i := range patches.members {
		if patches.isObject() {
			byKey[patches.names[i]] = &patches.members[i]
		} else {
			byKey[p.keyIn(&patches.members[i])] = &patches.members[i]
		}
	}
	result := emptyObject
	for i, key := range rows.names {
		if patch := byKey[key]; patch != nil {
			result.add(key, merge(&rows.members[i], namesIn(patch.at(toUnset)), patch.at(toSet)))
		}
	}
	return result
}
