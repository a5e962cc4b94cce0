package gcf

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/prompt"
)

// Prompt returns a short instruction with which a model writes a T: an example that has every member,
// and the few rules that this type needs. Put it before your task, and decode the reply with [Lenient].
// It asks for a Markdown fence, whose end shows that the reply is whole.
//
// The example decodes strictly into T, and is the same in every call. A list has two rows, or one inside
// a second row. Each table declares its columns, and none is constant or keyed. If T was generated with
// gcfgen -describe, the instruction also has its fields' comments and the values of named constants.
// Of the options, [NoFlatten] and those that select members apply. Under [Dense], lists and
// objects within a row are inline values, which is how models tend to write them.
//
// Some types are shown in part:
//
//   - A struct inside itself is shown for one or two more levels, with a rule that its members are the same.
//   - If the example would have over 200 values, each struct is shown in full at one place only, and second
//     rows have no inner lists. Choose members with [Fields] or [Without].
//   - A member with its own marshaler or unmarshaler has the first made-up value that it writes and reads, so
//     Prompt calls those methods. One with a marshaler alone is left out if no reply could fill it.
//
// Prompt fails if T has no GCF form, or if an unmarshaler refuses every value that it makes up.
func Prompt[T any](opts ...Option) (string, error) {
	return prompt.For(reflect.TypeFor[T](), config.New(opts))
}
