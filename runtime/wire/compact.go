package wire

import (
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/plan"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
)

// NewCompactWriter is [NewWriter] with the option gcf.Compact.
func NewCompactWriter() *Writer { return writer.New(compactConfig()) }

// AppendCompact is [Append] with the option gcf.Compact.
func AppendCompact(dst []byte, v any) ([]byte, error) { return walker.Append(dst, v, compactConfig()) }

// These have no initializer, not even sync.OnceValue, since one would link the compact layout into
// every program.
var (
	compact     config.Config
	compactOnce sync.Once
)

func compactConfig() *config.Config {
	compactOnce.Do(func() {
		compact = *config.Default
		compact.Layout = plan.Compact
	})
	return &compact
}
