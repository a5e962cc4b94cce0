// Package config holds the settings that the public options change.
package config

import (
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// Config is the sum of the options of one call.
type Config struct {
	Style
	Steps
	Selection Selection
	Budget    Budget

	GroupBy         string
	DisallowUnknown bool
	Lenient         Lenience // nil if decoding is strict
	WrongCounts     bool
	Repairs         *[]Repair
	Salvage         bool
	RequireComplete bool
	AllowCut        bool
	DropDangling    bool
	MergeDuplicates bool
	LabeledCounts   bool
	OwnText         bool // the runtime made what is being read, so its lines mean nothing to the caller

	KeepBare        bool
	SessionSymbols  int
	SessionIdle     time.Duration
	SessionLifetime time.Duration

	Delta Delta

	MaxInput   int
	MaxDepth   int
	MaxLine    int
	MaxColumns int
	MaxOutput  int
}

// Option changes one setting.
type Option func(*Config)

// DefaultSize is the default of every limit on size, so that whatever is written can be read.
const DefaultSize = 512 << 20

// Default is the configuration of a call without options. It is never modified.
var Default = &Config{
	Style: Style{Layout: Compact},

	SessionSymbols:  100_000,
	SessionIdle:     30 * time.Minute,
	SessionLifetime: 12 * time.Hour,

	Delta: defaultDelta,

	MaxInput:   DefaultSize,
	MaxDepth:   512,
	MaxLine:    DefaultSize,
	MaxColumns: 1 << 16,
	MaxOutput:  DefaultSize,
}

// New applies opts to the defaults.
func New(opts []Option) *Config {
	if len(opts) == 0 {
		return Default
	}
	c := *Default
	for _, opt := range opts {
		if opt != nil {
			opt(&c)
		}
	}
	return &c
}

// SetLayout chooses l, or under Spec35 the nearest layout that a reader of GCF 3.5 takes.
func (c *Config) SetLayout(l Layout) {
	c.Layout = l
	if c.Spec35 {
		c.Layout = min(l, Compact)
	}
}

// OnlyLayout reports whether c asks nothing of an encoder but a layout that generated code writes.
func (c *Config) OnlyLayout() bool {
	return (c.Layout == Compact || c.Layout == Dense) && c.Style == Style{Layout: c.Layout, Spec35: c.Spec35} &&
		c.Narrow == nil && c.Fit == nil && c.Print == nil
}

const setsLimit = "; %s sets this limit"

// InputError reports that the input is over the limit.
func (c *Config) InputError() *fault.Error {
	return fault.New(fault.LimitExceeded, "the input is larger than %d bytes"+setsLimit, c.MaxInput, fault.Option("gcf.MaxInputSize"))
}

// DepthError reports that values nest too deeply.
func (c *Config) DepthError() *fault.Error {
	return fault.New(fault.LimitExceeded, "the value nests deeper than %d levels"+setsLimit+", which also stops a cyclic value", c.MaxDepth, fault.Option("gcf.MaxDepth"))
}

// LineError reports that a line is over the limit.
func (c *Config) LineError() *fault.Error {
	return fault.New(fault.LimitExceeded, "the line is longer than %d bytes"+setsLimit, c.MaxLine, fault.Option("gcf.MaxLineLength"))
}

// ColumnsError reports that a table is too wide.
func (c *Config) ColumnsError() *fault.Error {
	return fault.New(fault.LimitExceeded, "the table has more than %d columns"+setsLimit, c.MaxColumns, fault.Option("gcf.MaxColumns"))
}

// OutputError reports that the result would be over the limit.
func (c *Config) OutputError() *fault.Error {
	return fault.New(fault.LimitExceeded, "the result would be larger than %d bytes"+setsLimit, c.MaxOutput, fault.Option("gcf.MaxOutputSize"))
}
