package graphs

// Estimate returns about how many tokens a payload takes, for the header of a delta.
func Estimate(payload []byte) int { return estimate(payload) }
