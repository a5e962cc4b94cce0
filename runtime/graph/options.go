package graph

import (
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

// NoRedeclare has a [Session] send a bare reference even for a symbol whose score or provenance has
// changed, as the official SDKs do. The reader then keeps the old values.
func NoRedeclare() gcf.Option { return func(c *config.Config) { c.KeepBare = true } }

// MaxSessionSymbols limits the symbols that a [Session] or a [Receiver] remembers. The default is
// 100,000. Zero does not turn this limit off, nor the other two; pass the type's largest value.
func MaxSessionSymbols(n int) gcf.Option { return func(c *config.Config) { c.SessionSymbols = n } }

// MaxIdle limits the time between two payloads of a Session. The default is 30 minutes.
func MaxIdle(d time.Duration) gcf.Option { return func(c *config.Config) { c.SessionIdle = d } }

// MaxLifetime limits the time since the first payload of a Session. The default is 12 hours.
func MaxLifetime(d time.Duration) gcf.Option { return func(c *config.Config) { c.SessionLifetime = d } }

// DropDanglingEdges leaves out an edge that names no symbol of its graph, which is otherwise an error.
func DropDanglingEdges() gcf.Option { return func(c *config.Config) { c.DropDangling = true } }

// MergeDuplicates makes one symbol of those with the same kind and name, such as the init functions of a
// package, which are otherwise an error. It is the nearest of them, and then the best-scored, and has the
// edges of all. A [Writer] cannot take back a line, so there a duplicate is still an error.
func MergeDuplicates() gcf.Option { return func(c *config.Config) { c.MergeDuplicates = true } }

// LabeledCounts names the counts in the trailer of a Writer, as in counts=targets:2,edges:1, which
// smaller models read more reliably.
func LabeledCounts() gcf.Option { return func(c *config.Config) { c.LabeledCounts = true } }
