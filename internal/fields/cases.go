package fields

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/tag"
)

// AnyCase returns the numbers of the members that a name in another case may mean, in the order in
// which the dialect tries them. It returns nil if that comes to trying all of them as they are declared.
func AnyCase(members []Field, d tag.Dialect) []int {
	if d == tag.Classic {
		return nil
	}
	order, departs := []int{}, false
	for i, m := range members {
		// Of names that differ only in case, encoding/json/v2 tries the least deeply embedded first.
		overtaken := func(earlier Field) bool {
			return len(earlier.Index) > len(m.Index) && strings.EqualFold(earlier.Name, m.Name)
		}
		departs = departs || m.Tag.ExactCase || slices.ContainsFunc(members[:i], overtaken)
		if !m.Tag.ExactCase {
			order = append(order, i)
		}
	}
	if !departs {
		return nil
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(members[a].Index) - len(members[b].Index) })
	return order
}
