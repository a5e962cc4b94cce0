package schema

import (
	"go/types"
	"slices"
)

// The plan is for the Classic dialect of encoding/json (see tag.Dialect), so that it is the same
// under every toolchain. A built program sets it aside where its own dialect differs. What is here
// only keeps the generator from refusing a type that a newer dialect takes.

// declaresNewerMethod reports whether the package gives t a marshaler that only encoding/json/v2
// calls. It reads the source, since go/types sees only the files of the running toolchain.
func (b *builder) declaresNewerMethod(t types.Type) bool {
	obj := typeName(t)
	return b.dir == Encode && obj != nil && obj.Pkg() == b.unit.Types &&
		slices.ContainsFunc([]string{"MarshalJSONTo", "AppendText"}, func(method string) bool {
			_, declared := b.unit.Method(obj.Name(), method)
			return declared
		})
}

// isNewerKey reports whether t is a float or an interface, which encoding/json/v2 takes as keys.
func isNewerKey(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsFloat != 0 || types.IsInterface(t)
}

func (b *builder) warnOfNewerKey(t types.Type, at site) {
	if b.dir == Encode {
		b.warn(at, b.show(t)+" can be a key only from Go 1.27, as in encoding/json; for Go 1.26, use a string, an integer or a type with MarshalText")
	}
}
