package config

import "time"

// Delta holds the settings of a producer of deltas.
type Delta struct {
	NoSizeGuard bool
	// AnchorEvery makes every so-manyth change a full payload, if it is positive.
	AnchorEvery int
	// AnchorBySize sends a full payload once the deltas since the last one would add up to as much.
	AnchorBySize bool
	StoreBytes   int
	StoreAge     time.Duration
}

var defaultDelta = Delta{AnchorEvery: 15, StoreBytes: 32 << 20, StoreAge: 30 * time.Minute}
