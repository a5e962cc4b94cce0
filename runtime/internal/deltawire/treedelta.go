package deltawire

import (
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

// treeVersion is all that a producer keeps of a tree: hashes in place of values.
type treeVersion struct {
	root string
	rowList
	hasRows      bool // without them there are no deltas
	rows, around []fingerprint
}

func treeVersionOf(v value, keyAt KeyFinder) *treeVersion {
	t := &treeVersion{root: v.root(), rowList: findRows(v, keyAt)}
	rows, around, ok := t.split(v)
	t.rows, t.around, t.hasRows = each(rows, value.fingerprint), each(around, value.fingerprint), ok
	for i, row := range rows {
		if row.token == object {
			t.rows[i].members = each(row.members, value.fingerprint)
		}
	}
	return t
}

// sameAs holds for any two trees with one root, since that hashes everything.
func (t *treeVersion) sameAs(version) bool { return true }

// deltaTo returns the delta that leads from t to v, whose root is given, or nil if none can.
func (t *treeVersion) deltaTo(v value, root string, c *config.Config) []byte {
	rows, around, ok := t.split(v)
	if !ok || !t.hasRows {
		return nil
	}
	inRows, outside := compare(t.rows, rows, value.fingerprint), compare(t.around, around, value.fingerprint)
	// The rows of a map are members of an object in the delta too, and have no order.
	section, gone := object, nameList(inRows.removed)
	var moves []value
	if len(t.key) > 0 {
		section, gone = array, container(array, each(inRows.removed, func(key string) value { return t.reference(key) })...)
		moves = each(outOfOrder(inRows.positions), func(i int) value {
			return t.reference(rows[i].name, value{name: newIndex, token: strconv.Itoa(i)})
		})
	}
	whole, patches := t.patches(inRows.changed)
	body := container(object, nonEmpty(
		container(object, append(outside.changed, outside.added...)...).named(setMembers),
		nameList(outside.removed).named(unsetMembers),
		container(section, inRows.added...).named(added),
		container(section, whole...).named(changed),
		container(section, patches...).named(patched),
		gone.named(removed),
		container(array, moves...).named(moved),
	)...)
	head := header.AppendField(deltaHeader(header.Profile(c.Layout), "", t.root, root), " list=", strings.Join(t.path, "."))
	// A delta nests deeper than its value, and so may pass a limit. Then there is none.
	data, _ := body.payload(string(header.AppendField(head, " key=", strings.Join(t.key, ",")))+"\n", c)
	return data
}

// patches divides the changed rows into those that are sent whole, and patches for those that have mostly
// stayed: a patch must be under half of its row.
func (t *treeVersion) patches(rows []value) (whole, patches []value) {
	earlier := make(map[string][]fingerprint, len(t.rows))
	for _, f := range t.rows {
		earlier[f.name] = f.members
	}
	for _, row := range rows {
		c := compare(earlier[row.name], row.members, value.fingerprint)
		given := container(object, append(c.changed, c.added...)...)
		patch := t.reference(row.name, nonEmpty(given.named(toSet), nameList(c.removed).named(toUnset))...)
		if len(earlier[row.name]) > 0 && row.token == object && patch.size < row.size/2 {
			patches = append(patches, patch)
		} else {
			whole = append(whole, row)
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

func nameList(names []string) value {
	return container(array, each(names, func(name string) value { return value{token: quoted(name)} })...)
}
