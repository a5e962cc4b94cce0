package deltawire

import (
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// Form is what the type of a producer or a consumer decides: whether its values are graphs, keyed sets or trees.
type Form struct {
	untyped *govalue.Coder // of the type, or of what that points to
	schema  schema         // has columns if that is a keyed set
	config  *config.Config
	err     *fault.Error
}

// FormOf returns the form of t under some options.
func FormOf(t reflect.Type, c *config.Config) Form {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	f := Form{config: c}
	f.untyped, f.err = govalue.Root(t)
	if f.err != nil || f.isGraph() {
		return f
	}
	name, row, ok := govalue.KeyedSet(t)
	if s := (schema{row.Names, slices.Index(row.Names, row.Key), name}); ok && s.check() == nil {
		f.schema = s
	}
	return f
}

func (f *Form) isGraph() bool { return f.untyped.ToGraph != nil }

// Check returns why f cannot be used, if it cannot.
func (f *Form) Check() error {
	if f.config == nil {
		return fault.New(fault.UnsupportedValue, "the producer or consumer is a zero value; make it with delta.NewProducer or delta.NewConsumer")
	}
	if f.err == nil {
		return nil
	}
	return new(*f.err) // a copy, since a caller may change it
}
