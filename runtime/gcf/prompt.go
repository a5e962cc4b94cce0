package gcf

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/prompt"
)

// Prompt returns a short instruction with which a model writes a T: an example that has every member,
// and the few rules that this type needs. Put it before your task, and decode the reply with [Lenient].
//
// The example decodes strictly into T, and is the same in every call. If T was generated with
// gcfgen -describe, the instruction also has its fields' comments and the values of named constants.
// Of the options, those for the layout and the selection of members apply.
//
// A struct inside itself is shown for a level or two. In a type of hundreds of members, one that
// occurs in several places is shown in full only once. Prompt calls the marshalers and unmarshalers of T on made-up values, and
// leaves out a member that reads none of them. It fails if T has no GCF form.
func Prompt[T any](opts ...Option) (string, error) {
	text, err := prompt.For(reflect.TypeFor[T](), config.New(opts))
	unreadable, ok := errors.AsType[*prompt.Unreadable](err)
	if !ok {
		return text, err
	}
	// The decoder's place and advice are for whoever wrote the payload, which is not the caller.
	failure := &Error{Code: CodeUnsupportedType, Problem: fmt.Sprintf("%v: %v", err, unreadable.Err), Err: unreadable.Err}
	if cause, ok := errors.AsType[*Error](unreadable.Err); ok {
		failure.Path, failure.Problem = cause.Path, fmt.Sprintf("%v: %s", err, cause.Problem)
		if cause.Code == CodeMissingField {
			failure.Remedy = "the options must select each member that is tagged required"
		}
	}
	return "", failure
}
