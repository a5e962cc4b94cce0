//go:build goexperiment.jsonv2 && !go1.27

package tag

// Built does not compile here. Under this experiment, the encoding/json of Go 1.26 follows the rules
// of neither dialect, so GCF could send what a type hides from JSON.
const Built = UnsetGOEXPERIMENTjsonv2OrUseGo127
