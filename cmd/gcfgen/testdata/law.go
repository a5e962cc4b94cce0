// Scripts copy this file into their package main.

package main

import (
	"bytes"
	"encoding/json"
	"log"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type codec[T any] interface {
	*T
	MarshalGCF() ([]byte, error)
	UnmarshalGCF([]byte) error
}

// law checks that T's generated methods do what encoding/json does, on the zero
// value and on each sample.
func law[T any, P codec[T]](samples ...string) {
	encodes(P(new(T)))
	for _, sample := range samples {
		var want, got T
		must(0, json.Unmarshal([]byte(sample), &want))
		encodes(P(&want))
		must(0, P(&got).UnmarshalGCF(must(gcf.FromJSON([]byte(sample)))))
		if !reflect.DeepEqual(got, want) {
			log.Fatalf("decoding %s:\n got %#v\nwant %#v", sample, got, want)
		}
	}
}

// encodes checks the law for one value, in that direction only.
func encodes[T any, P codec[T]](v P) {
	want := must(gcf.FromJSON(must(json.Marshal(v)), gcf.Canonical()))
	if got := must(gcf.Marshal(v, gcf.Canonical())); !bytes.Equal(got, want) {
		log.Fatalf("encoding %T:\n%s\nwant:\n%s", v, got, want)
	}
	if got := must(v.MarshalGCF()); !reflect.DeepEqual(valueOf(got), valueOf(want)) {
		log.Fatalf("encoding %T:\n%s\nwant the value of:\n%s", v, got, want)
	}
}

func valueOf(payload []byte) (v any) {
	must(0, gcf.Unmarshal(payload, &v))
	return v
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return v
}
