package prompt

import (
	"encoding/json"
	"reflect"
	"strconv"
	"time"
)

// fillScalar gives v the nth value of its kind. Two in a row differ.
func fillScalar(v reflect.Value, n int) {
	digit := n%9 + 1
	switch {
	case v.Type() == reflect.TypeFor[json.Number]():
		v.SetString(strconv.Itoa(digit))
	case v.Kind() == reflect.String:
		v.SetString(word(n))
	case v.Kind() == reflect.Bool:
		v.SetBool(n%2 == 0)
	case v.CanInt():
		v.SetInt(int64(digit))
	case v.CanUint():
		v.SetUint(uint64(digit))
	case v.CanFloat():
		// A fraction takes two more tokens, and the first row has shown one.
		v.SetFloat(float64(digit) + 0.5*float64(1-n%2))
	}
}

// Each of the words is one token, and none could be taken for a value that is meant.
var words = []string{"foo", "bar", "baz", "abc", "xyz", "alpha", "beta", "gamma", "omega", "sigma", "theta"}

func word(n int) string { return words[n%len(words)] }

func instant(n int) time.Time { return time.Date(2001, time.February, n%28+1, 15, 4, 5, 0, time.UTC) }
