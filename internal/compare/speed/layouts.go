package speed

import (
	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// allocating times a function that returns a new slice, on the payloads themselves.
func allocating(name string, marshal func(any) ([]byte, error)) contender {
	return contender{name, 1, codec.GCF, func(_ workload.Workload, payloads []any, _ [][]byte) operation {
		return func(i int) error {
			_, err := marshal(payloads[i])
			return err
		}
	}}
}

// laidOut reaches generated code through gcf.Marshal, so that only the options differ.
func laidOut(name string, opts ...gcf.Option) contender {
	return allocating(name, func(v any) ([]byte, error) { return gcf.Marshal(v, opts...) })
}

// dense writes what a type generated with -dense does, but into a new slice.
var dense = codec.Codec{
	Name: "dense",
	NewEncoder: func() codec.Encoder {
		return func(dst []byte, v any) ([]byte, error) {
			payload, err := gcf.Marshal(v, gcf.Dense())
			return append(dst, payload...), err
		}
	},
	Decode: codec.GCF.Decode,
}

func encodingDense() contender {
	c := encoding(dense)
	c.start = func(w workload.Workload, payloads []any, documents [][]byte) operation {
		appending := codec.Codec{NewEncoder: func() codec.Encoder { return w.AppendDense }}
		return encoding(appending).start(w, payloads, documents)
	}
	return c
}
