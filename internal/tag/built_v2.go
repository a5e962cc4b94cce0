//go:build goexperiment.jsonv2 && go1.27

package tag

// Built is the dialect of the encoding/json in this program.
const Built = V2
