package emit

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/gcfgen/gcfgen/generator/internal/schema"
)

// encode returns statements that write exactly one value.
func (e *emitter) encode(v *schema.Value, p place) []jen.Code {
	switch v.Kind {
	case schema.Pointer:
		return e.encodePointer(v, p)
	case schema.Slice, schema.Array:
		return e.encodeList(v, p)
	case schema.Map:
		return e.encodeMap(v, p)
	case schema.Struct:
		return e.encodeStruct(v, p)
	case schema.Call:
		return []jen.Code{jen.Id("encode"+e.stems[v.Def]).Call(jen.Id(p.encoder), jen.Id(p.position), p.address())}
	default:
		return []jen.Code{e.encodeLeaf(v, p)}
	}
}

// decode returns statements that consume exactly one value.
func (e *emitter) decode(v *schema.Value, p place) []jen.Code {
	switch v.Kind {
	case schema.Pointer:
		return e.decodePointer(v, p)
	case schema.Slice, schema.Array:
		return e.decodeList(v, p)
	case schema.Map:
		return e.decodeMap(v, p)
	case schema.Struct:
		if isSparse(v) {
			return e.decodeSparse(v, p)
		}
		return []jen.Code{jen.If(e.openObject(v, p)).Block(e.decodeFields(v, p)...)}
	case schema.Call:
		return []jen.Code{jen.Id("decode"+e.stems[v.Def]).Call(jen.Id("r"), p.address())}
	case schema.Dynamic:
		return []jen.Code{decodeWith("DecodeAny", forWalker(p))}
	default:
		if v.Kind == schema.JSON && v.Time != "" {
			return []jen.Code{decodeWith("DecodeEmbeddedTime", jen.List(p.address(), p.field(v.Time).address()))}
		}
		return []jen.Code{decodeWith(leafDecoders[v.Kind], p.address())}
	}
}

var leafDecoders = map[schema.Kind]string{
	schema.String:  "DecodeString",
	schema.Bool:    "DecodeBool",
	schema.Int:     "DecodeInt",
	schema.Uint:    "DecodeInt",
	schema.Float32: "DecodeFloat",
	schema.Float64: "DecodeFloat",
	schema.Number:  "DecodeNumber",
	schema.Time:    "DecodeTime",
	schema.Bytes:   "DecodeBytes",
	schema.Quoted:  "DecodeQuoted",
	schema.JSON:    "DecodeJSON",
	schema.Text:    "DecodeText",
}

// scalarWriters gives the Encoder's method for each scalar, and the type that it takes.
var scalarWriters = map[schema.Kind]struct {
	method string
	takes  types.BasicKind
}{
	schema.String:  {"String", types.String},
	schema.Bool:    {"Bool", types.Bool},
	schema.Int:     {"Int", types.Int64},
	schema.Uint:    {"Uint", types.Uint64},
	schema.Float32: {"Float32", types.Float32},
	schema.Float64: {"Float64", types.Float64},
	schema.Number:  {"Number", types.String},
}

func (e *emitter) encodeLeaf(v *schema.Value, p place) jen.Code {
	switch v.Kind {
	case schema.Time:
		return write("Time", p, p.value())
	case schema.Bytes:
		if types.AssignableTo(v.Type, types.NewSlice(types.Typ[types.Byte])) {
			return write("Bytes", p, p.value())
		}
		return encodeWith("EncodeBytes", p, p.value())
	case schema.Quoted:
		return encodeWith("EncodeQuoted", p, p.value())
	case schema.JSON:
		if v.Time != "" {
			return encodeWith("EncodeEmbeddedTime", p, p.field(v.Time).value())
		}
		return encodeWith("EncodeJSON", p, p.address())
	case schema.Text:
		return encodeWith("EncodeText", p, p.address())
	case schema.Dynamic:
		if types.IsInterface(v.Type) && v.Type.Underlying().(*types.Interface).Empty() {
			return encodeWith("EncodeAny", p, p.value())
		}
		return encodeWith("EncodeAny", p, forWalker(p))
	default:
		scalar, arg := scalarWriters[v.Kind], p.value()
		if takes := types.Typ[scalar.takes]; !types.Identical(v.Type, takes) {
			arg = e.builtin(takes.Name()).Call(arg)
		}
		return write(scalar.method, p, arg)
	}
}

func forWalker(p place) jen.Code {
	if p.plain != "" {
		return jen.Parens(jen.Op("*").Id(p.plain)).Call(p.address())
	}
	return p.address()
}
