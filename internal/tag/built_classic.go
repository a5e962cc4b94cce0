//go:build !goexperiment.jsonv2

package tag

// Built is the dialect of the encoding/json in this program.
const Built = Classic
