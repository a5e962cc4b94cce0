package deltawire

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/jsonbridge"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// The delta of a tree is an ordinary object, in any layout. It has these members beside added, changed
// and removed; docs/deltas.md defines them.
const (
	patched = "patched"
	moved   = "moved"
	set     = "set"
	unset   = "unset"
	// newIndex is the column of a moved row's position. No path of a key has a space.
	newIndex = "new index"
)

// payload returns head and v, in the layout of c.
func (v *value) payload(head string, c *config.Config) ([]byte, *fault.Error) {
	w := writer.New(c)
	defer writer.Release(w)
	jsonbridge.Write(w, v.appendJSON(nil, false))
	root, err := writer.Record(w)
	if err != nil {
		return nil, err
	}
	return writer.Print(w, nil, head, root)
}

// deltaTo returns the delta that leads from o to v, whose root is given, or nil if none can.
func (o *sketch) deltaTo(v *value, root string, c *config.Config) []byte {
	rows, around, ok := o.split(v)
	if !ok || !o.HasRows {
		return nil
	}
	r, a, body := compare(o.Rows, &rows), compare(o.Around, &around), emptyObject
	body.addFilled(set, pick(emptyObject, &around, slices.Concat(a.edited, a.fresh)))
	body.addFilled(unset, listOf(a.gone, stringOf))
	section, nameOf := emptyArray, o.keyRow
	if len(o.Key) == 0 {
		section, nameOf = emptyObject, stringOf
	}
	whole, patches := section, section
	for _, i := range r.edited {
		key, row := rows.names[i], &rows.members[i]
		if patch, ok := o.patchOf(&o.Rows[r.ranks[i]], key, row); ok {
			patches.add(key, patch)
		} else {
			whole.add(key, *row)
		}
	}
	body.addFilled(added, pick(section, &rows, r.fresh))
	body.addFilled(changed, whole)
	body.addFilled(patched, patches)
	body.addFilled(removed, listOf(r.gone, nameOf))
	if len(o.Key) > 0 {
		body.addFilled(moved, listOf(outOfOrder(r.ranks), func(i int) value {
			row := o.keyRow(rows.names[i])
			row.add(newIndex, value{token: strconv.Itoa(i)})
			return row
		}))
	}
	head := (&Header{BaseRoot: o.PackRoot, NewRoot: root}).append(nil, c.Layout.Profile())
	head = header.AppendField(header.AppendField(head, " list=", strings.Join(o.Way, ".")), " key=", strings.Join(o.Key, ","))
	data, err := body.payload(string(head)+"\n", c)
	if err != nil {
		return nil // it nests deeper than the value, and so may pass a limit
	}
	return data
}

// difference is how the members of an object differ from earlier entries.
type difference struct {
	fresh, edited []int
	gone          []string
	// ranks has for each member its position among the entries. Those of fresh ones ascend beyond the last.
	ranks []int
}

func compare(earlier []entry, object *value) (d difference) {
	unmatched := make(map[string]int, len(earlier))
	for i, e := range earlier {
		unmatched[e.Name] = i
	}
	for i, name := range object.names {
		old, known := unmatched[name]
		switch {
		case !known:
			old, d.fresh = len(earlier)+i, append(d.fresh, i)
		case earlier[old].Hash != object.members[i].hash():
			d.edited = append(d.edited, i)
		}
		d.ranks = append(d.ranks, old)
		delete(unmatched, name)
	}
	for _, e := range earlier {
		if _, gone := unmatched[e.Name]; gone {
			d.gone = append(d.gone, e.Name)
		}
	}
	return d
}

// outOfOrder returns the fewest positions without which the ranks ascend: [0] for 7, 1, 2, 3.
func outOfOrder(ranks []int) (positions []int) {
	var ends []int                     // of the best ascending run of each length
	lengths := make([]int, len(ranks)) // of the longest run that ends at each position
	for i, rank := range ranks {
		n := sort.SearchInts(ends, rank)
		ends, lengths[i] = slices.Replace(ends, n, min(n+1, len(ends)), rank), n+1
	}
	wanted := len(ends)
	for i, length := range slices.Backward(lengths) {
		if length == wanted {
			wanted--
		} else {
			positions = append(positions, i)
		}
	}
	slices.Reverse(positions)
	return positions
}

// pick adds some members of an object to an empty container.
func pick(into value, object *value, members []int) value {
	for _, i := range members {
		into.add(object.names[i], object.members[i])
	}
	return into
}

func listOf[E any](items []E, valueOf func(E) value) value {
	list := emptyArray
	for _, item := range items {
		list.add("", valueOf(item))
	}
	return list
}

// keyRow returns an object that has the parts of a key under their paths.
func (p *Place) keyRow(key string) value {
	row := emptyObject
	tokens := strings.Split(key, "\n")
	for i, path := range p.Key {
		row.add(path, value{token: tokens[i], size: len(tokens[i])})
	}
	return row
}
