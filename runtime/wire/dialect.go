package wire

import (
	"reflect"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// JSONv2 reports whether this program's encoding/json stands on encoding/json/v2, as it does from
// Go 1.27. As a constant, it lets other builds drop the code that it guards.
const JSONv2 = tag.JSONv2

// NeedsReflection reports whether T reaches a method or a tag that this program's encoding/json
// honours and generated code does not, such as MarshalJSONTo.
func NeedsReflection[T any](*T) bool { return JSONv2 && govalue.Departs(reflect.TypeFor[T]()) }

// Append appends v to dst as a payload of either profile, by reflection.
func Append(dst []byte, v any, l Layout) ([]byte, error) { return govalue.Append(dst, v, &layouts[l]) }

// UnmarshalAny is [Unmarshal] by reflection.
func UnmarshalAny(data []byte, v any) error { return govalue.Unmarshal(data, v, config.Default, nil) }

// PackageOf returns the path by which reflection knows the package of T.
func PackageOf[T any]() string { return reflect.TypeFor[T]().PkgPath() }
