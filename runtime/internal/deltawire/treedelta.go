package deltawire

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// The delta of a tree is an ordinary object, in any layout. These members stand beside the key of a row,
// whose paths have no spaces.
const (
	newIndex = "new index" // the position of a moved row
	toSet    = "to set"    // the members of a patched row that have a new value
	toUnset  = "to unset"  // and the names of those that have gone
)

// tree is what a producer knows of a tree. It stores hashes in place of values.
// It is stored, so its exported fields and their order must not change.
type tree struct {
	Root         string
	List         rowList
	HasRows      bool // without them there are no deltas
	Rows, Around []fingerprint
	value        value
}

func treeOf(v value, l rowList) *tree {
	rows, around, ok := l.split(v)
	t := &tree{v.root(), l, ok, fingerprints(rows...), fingerprints(around...), v}
	for i, row := range rows {
		if row.token == object {
			t.Rows[i].Members = fingerprints(row.members...)
		}
	}
	return t
}

// compareHashes returns the changes between two lists of rows or members. Those that were removed have only their names.
func compareHashes(earlier, later []fingerprint) (_ Changes[value], positions []int) {
	c, positions := compare(earlier, later, func(f fingerprint) string { return f.Name }, func(a, b fingerprint) bool { return a.Hash == b.Hash })
	valueOf := func(f fingerprint) value { return cmp.Or(f.value, &value{}).named(f.Name) }
	return Changes[value]{each(c.Added, valueOf), each(c.Changed, valueOf), each(c.Removed, valueOf)}, positions
}

// deltaFrom returns the delta that leads here from a base, or nil if none can.
func (t *tree) deltaFrom(base *tree, c *config.Config) []byte {
	l := base.List
	if !slices.Equal(l.Path, t.List.Path) || !slices.Equal(l.Key, t.List.Key) {
		t = treeOf(t.value, l)
	}
	if !t.HasRows || !base.HasRows {
		return nil
	}
	rows, positions := compareHashes(base.Rows, t.Rows)
	around, _ := compareHashes(base.Around, t.Around)
	// The rows of a map are members of an object in the delta too, and have no order.
	section, gone := object, nameList(rows.Removed)
	var moves []value
	if len(l.Key) > 0 {
		section, gone = array, container(array, each(rows.Removed, func(row value) value { return l.reference(row.name) })...)
		moves = each(outOfOrder(positions), func(i int) value {
			return l.reference(t.Rows[i].Name, value{name: newIndex, token: strconv.Itoa(i)})
		})
	}
	whole, patches := t.patches(base, positions)
	body := container(object, nonEmpty(
		container(object, append(around.Changed, around.Added...)...).named(setMembers),
		nameList(around.Removed).named(unsetMembers),
		container(section, rows.Added...).named(added),
		container(section, whole...).named(changed),
		container(section, patches...).named(patched),
		gone.named(removed),
		container(array, moves...).named(moved),
	)...)
	head := header.AppendField(deltaHeader(header.Profile(c.Layout), "", base.Root, t.Root), " list=", strings.Join(l.Path, "."))
	// A delta nests deeper than its value, and so may pass a limit. Then there is none.
	data, _ := body.payload(string(header.AppendField(head, " key=", strings.Join(l.Key, ",")))+"\n", c)
	return data
}

// patches divides the changed rows into those that are sent whole, and patches for those that have mostly
// stayed: a patch must be under half of its row.
func (t *tree) patches(base *tree, positions []int) (whole, patches []value) {
	for i, row := range t.Rows {
		if positions[i] >= len(base.Rows) || base.Rows[positions[i]].Hash == row.Hash {
			continue
		}
		earlier := base.Rows[positions[i]].Members
		c, _ := compareHashes(earlier, row.Members)
		given := container(object, append(c.Changed, c.Added...)...)
		patch := t.List.reference(row.Name, nonEmpty(given.named(toSet), nameList(c.Removed).named(toUnset))...)
		if len(earlier) > 0 && row.value.token == object && patch.size < row.value.size/2 {
			patches = append(patches, patch)
		} else {
			whole = append(whole, *row.value)
		}
	}
	return whole, patches
}

// outOfOrder returns the fewest indexes without which the positions ascend: [0] for 7, 1, 2, 3.
func outOfOrder(positions []int) (indexes []int) {
	var ends []int                         // of the best ascending run of each length
	lengths := make([]int, len(positions)) // of the longest run that ends at each index
	for i, position := range positions {
		n, _ := slices.BinarySearch(ends, position)
		ends, lengths[i] = slices.Replace(ends, n, min(n+1, len(ends)), position), n+1
	}
	wanted := len(ends)
	for i, length := range slices.Backward(lengths) {
		if length == wanted {
			wanted--
		} else {
			indexes = append(indexes, i)
		}
	}
	slices.Reverse(indexes)
	return indexes
}

func nonEmpty(containers ...value) []value {
	return slices.DeleteFunc(containers, func(v value) bool { return len(v.members) == 0 })
}

func nameList(members []value) value {
	return container(array, each(members, func(m value) value { return value{token: quoted(m.name)} })...)
}
