package schema

import (
	"go/types"

	"github.com/gcfgen/gcfgen/internal/fields"
)

// require returns the requirement for members[i], given the fields on the way to it.
func require(members []fields.Field, i int, path []*types.Var) fields.Requirement {
	var pointer []int
	for n, step := range path[:len(path)-1] {
		if _, ok := types.Unalias(step.Type()).(*types.Pointer); ok {
			pointer = members[i].Index[:n+1]
		}
	}
	nullable := false
	switch path[len(path)-1].Type().Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Interface:
		nullable = true
	}
	return fields.Require(members, i, nullable, pointer)
}
