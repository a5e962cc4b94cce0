package deltawire

import (
	"reflect"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// Setup is the options of a producer or a consumer, and what its type decides: whether its values are graphs, keyed sets or trees.
type Setup struct {
	coder  *govalue.Coder // of the type, or of what that points to
	schema schema         // has columns if that is a keyed set
	config *config.Config
	err    *fault.Error
}

// SetupOf returns the setup for t under some options.
func SetupOf(t reflect.Type, c *config.Config) Setup {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	s := Setup{config: c}
	s.coder, s.err = govalue.Root(t)
	if s.err != nil || s.isGraph() {
		return s
	}
	name, row, ok := govalue.KeyedSet(t)
	if table := (schema{row.Names, slices.Index(row.Names, row.Key), name}); ok && table.check() == nil {
		s.schema = table
	}
	return s
}

func (s *Setup) isGraph() bool { return s.coder.ToGraph != nil }

// Check returns why s cannot be used, if it cannot.
func (s *Setup) Check() error {
	if s.config == nil {
		return fault.New(fault.UnsupportedValue, "the producer or consumer is a zero value; make it with delta.NewProducer or delta.NewConsumer")
	}
	if s.err == nil {
		return nil
	}
	return new(*s.err) // a copy, since a caller may change it
}
