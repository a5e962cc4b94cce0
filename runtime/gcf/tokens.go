package gcf

import (
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// EstimateTokens returns about the number of o200k_base tokens in text, without a tokenizer. It is
// meant for comparing two forms of one value, such as GCF and JSON. It can be too low as well as too
// high, so leave a margin before a hard limit.
func EstimateTokens(text []byte) int { return fit.Estimate(memory.String(text)) }
