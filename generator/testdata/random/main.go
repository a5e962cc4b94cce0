// This program holds the random types that a test puts beside it to the law.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

const samples = 60

func main() {
	log.SetFlags(0)
	var failed, decoded int
	for i, t := range subjects {
		random := rand.New(rand.NewPCG(seed, uint64(i)))
		for range samples {
			v := reflect.New(t)
			(&filler{Rand: random, zeros: random.Float64(), left: 200}).fill(v.Elem())
			bothWays, err := law(v.Interface())
			if err != nil {
				log.Printf("%v: %v", t, err)
				failed++
				break
			}
			if bothWays {
				decoded++
			}
		}
	}
	if all := samples * len(subjects); failed > 0 || decoded < all/2 {
		log.Fatalf("%d types break the law; %d of %d values were checked both ways", failed, decoded, all)
	}
}

// law checks the value that v points to, as far as encoding/json can handle it.
func law(v any) (bothWays bool, err error) {
	var asJSON []byte
	if !succeeds(func() (err error) { asJSON, err = json.Marshal(v); return err }) {
		return false, nil
	}
	want, err := gcf.FromJSON(asJSON, gcf.Canonical())
	if err != nil {
		return false, fmt.Errorf("converting %s: %w", asJSON, err)
	}
	got, err := gcf.Marshal(v, gcf.Canonical())
	if err != nil || !bytes.Equal(got, want) {
		return false, fmt.Errorf("encoding %s: error %v\n%s\nwant:\n%s", asJSON, err, got, want)
	}

	for _, layout := range []gcf.Option{gcf.Compact(), gcf.Dense()} {
		var gotValue, wantValue any
		got, err := gcf.Marshal(v, layout)
		err = errors.Join(err, gcf.Unmarshal(got, &gotValue), gcf.Unmarshal(want, &wantValue))
		if err != nil || !reflect.DeepEqual(gotValue, wantValue) {
			return false, fmt.Errorf("encoding %s: error %v\n%s\nwant the value of:\n%s", asJSON, err, got, want)
		}
	}

	t := reflect.TypeOf(v).Elem()
	byJSON, byGCF := reflect.New(t).Interface(), reflect.New(t).Interface()
	if !succeeds(func() error { return json.Unmarshal(asJSON, byJSON) }) {
		return false, nil
	}
	err = gcf.Unmarshal(want, byGCF)
	if err != nil || !reflect.DeepEqual(byGCF, byJSON) {
		return false, fmt.Errorf("decoding %s: error %v\n got %+v\nwant %+v", asJSON, err, byGCF, byJSON)
	}
	return true, nil
}

// succeeds counts a panic as failure: encoding/json calls methods promoted from a nil embedded pointer.
func succeeds(call func() error) (ok bool) {
	defer func() { _ = recover() }()
	return call() == nil
}

// generated returns T, and compiles only if T has the methods.
func generated[T any, _ interface {
	*T
	MarshalGCF() ([]byte, error)
}]() reflect.Type {
	return reflect.TypeFor[T]()
}
