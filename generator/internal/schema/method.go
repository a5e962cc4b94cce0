package schema

import (
	"go/token"
	"go/types"
	"strings"
)

var (
	bytesType = types.NewSlice(types.Typ[types.Byte])
	errorType = types.Universe.Lookup("error").Type()

	// By Direction.
	jsonMethod = [2]*types.Interface{
		oneMethod("MarshalJSON", nil, tuple(bytesType, errorType)),
		oneMethod("UnmarshalJSON", tuple(bytesType), tuple(errorType)),
	}
	textMethod = [2]*types.Interface{
		oneMethod("MarshalText", nil, tuple(bytesType, errorType)),
		oneMethod("UnmarshalText", tuple(bytesType), tuple(errorType)),
	}
	zeroMethod = oneMethod("IsZero", nil, tuple(types.Typ[types.Bool]))

	// customMethods are those by which a type changes its own encoding.
	customMethods = []string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText", "IsZero"}
)

func oneMethod(name string, params, results *types.Tuple) *types.Interface {
	method := types.NewFunc(token.NoPos, nil, name, types.NewSignatureType(nil, nil, nil, params, results, false))
	return types.NewInterfaceType([]*types.Func{method}, nil).Complete()
}

func tuple(list ...types.Type) *types.Tuple {
	var vars []*types.Var
	for _, t := range list {
		vars = append(vars, types.NewParam(token.NoPos, nil, "", t))
	}
	return types.NewTuple(vars...)
}

// has reports whether t has the one method of an interface. Unlike
// types.Implements, it does not give a broken type the benefit of the doubt.
func has(t types.Type, method *types.Interface) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, false, nil, method.Method(0).Name())
	return obj != nil && types.Implements(t, method)
}

// custom reports whether a type's own method takes the place of its structure.
// Generated code always has the value's address, so pointer receivers count.
func (b *builder) custom(t types.Type) (Kind, bool) {
	if _, anonymous := t.(*types.Struct); anonymous && b.dir == Decode {
		// encoding/json sees the unmarshaler that it inherits only through a pointer.
		return 0, false
	}
	return b.customBehindPointer(t)
}

func (b *builder) customBehindPointer(t types.Type) (Kind, bool) {
	switch p := types.NewPointer(t); {
	case is(t, "time", "Time"):
		return Time, true
	case has(p, jsonMethod[b.dir]):
		return JSON, true
	case has(p, textMethod[b.dir]):
		return Text, true
	}
	return 0, false
}

// byMethod plans a type for which custom has returned kind.
func (b *builder) byMethod(kind Kind, t types.Type) *Value {
	v := &Value{Kind: kind, Type: t}
	if kind == JSON {
		v.Time = b.embeddedTime(t)
	}
	return v
}

// embeddedTime returns the selector of the time.Time from which t has its JSON method, if that is
// so in every build and no pointer or hidden field is on the way. Otherwise it returns "".
func (b *builder) embeddedTime(t types.Type) string {
	_, index, _ := types.LookupFieldOrMethod(t, true, nil, jsonMethod[b.dir].Method(0).Name())
	var path []string
	for _, i := range index[:max(len(index)-1, 0)] {
		st, ok := t.Underlying().(*types.Struct)
		if !ok || b.varies(t) || !b.canSelect(st.Field(i)) {
			return ""
		}
		// Another build may find the method in a neighbour.
		for f := range st.Fields() {
			if f.Embedded() && f != st.Field(i) {
				return ""
			}
		}
		f := st.Field(i)
		t, path = f.Type(), append(path, f.Name())
	}
	if b.varies(t) || !is(t, "time", "Time") {
		return ""
	}
	return strings.Join(path, ".")
}

// varies reports whether t or its marshalers may differ between builds. That is assumed of an alias,
// and of any type without a name.
func (b *builder) varies(t types.Type) bool {
	named, ok := t.(*types.Named)
	return !ok || b.unit.Varies(named.Obj(), customMethods...)
}

// checkHandWritten refuses a type whose own GCF method generated code would bypass.
func (b *builder) checkHandWritten(t types.Type, at site) {
	named, ok := t.(*types.Named)
	if !ok || named.Obj().Pkg() == b.unit.Types && b.unit.Selected(named.Obj()) {
		return
	}
	declared := map[string]bool{}
	for method := range named.Origin().Methods() {
		declared[method.Name()] = true
	}
	for _, name := range []string{"MarshalGCF", "UnmarshalGCF"} {
		if declared[name] && !declared[hookMethod] {
			b.fault(at, b.show(t)+" has a hand-written "+name+", which generated code would not call; use MarshalJSON or MarshalText, and their Unmarshal, instead")
		}
	}
}
