package schema

import "go/types"

func scalar(t types.Type) (Kind, bool) {
	basic, ok := t.Underlying().(*types.Basic)
	if !ok {
		return 0, false
	}
	switch info := basic.Info(); {
	case is(t, "encoding/json", "Number"):
		return Number, true
	case info&types.IsString != 0:
		return String, true
	case info&types.IsBoolean != 0:
		return Bool, true
	case info&types.IsUnsigned != 0:
		return Uint, true
	case info&types.IsInteger != 0:
		return Int, true
	case basic.Kind() == types.Float32:
		return Float32, true
	}
	return Float64, basic.Kind() == types.Float64
}

func is(t types.Type, path, name string) bool {
	obj := typeName(types.Unalias(t))
	return obj != nil && obj.Name() == name && obj.Pkg() != nil && obj.Pkg().Path() == path
}

// isBytes reports whether a slice is written in base64. The marshalers decide
// for decoding too, which has to read what encoding wrote.
func isBytes(s *types.Slice) bool {
	elem := types.NewPointer(s.Elem())
	return types.Identical(s.Elem().Underlying(), types.Typ[types.Uint8]) &&
		!has(elem, jsonMethod[Encode]) && !has(elem, textMethod[Encode])
}

func (b *builder) isKey(t types.Type) bool {
	if basic, ok := t.Underlying().(*types.Basic); ok && basic.Info()&(types.IsString|types.IsInteger) != 0 {
		return true
	}
	if b.dir == Decode {
		t = types.NewPointer(t)
	}
	return has(t, textMethod[b.dir])
}

// quote applies the string option, which reaches a scalar through at most one
// unnamed pointer. As in encoding/json, a custom marshaler ignores the option,
// but a custom unmarshaler is given the text inside the string.
func (b *builder) quote(v *Value) {
	if _, ok := v.Type.(*types.Pointer); ok && v.Kind == Pointer {
		v = v.Elem
	}
	marshals := b.dir == Encode && (v.Kind == JSON || v.Kind == Text)
	if _, ok := scalar(v.Type); ok && !marshals {
		v.Kind = Quoted
	}
}
