package config

// Delta holds the settings of producers and consumers of deltas.
type Delta struct{}

var defaultDelta = Delta{}
