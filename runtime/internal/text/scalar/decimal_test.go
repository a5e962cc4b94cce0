package scalar

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestDecimalsKeepTheirDigits(t *testing.T) {
	for token, want := range map[string]string{
		"1234567890123456.78":        "1234567890123456.78",
		"1.0000000000000000010":      "1.000000000000000001",
		"-12345678901234567890.5":    "-12345678901234567890.5",
		"0.00000012345678901234567":  "1.2345678901234567e-7",
		"1e-400":                     "1e-400",
		"10E-401":                    "1e-400",
		"1e-99999999999999999999":    "1e-99999999999999999999",
		"0e99999999999999999999":     "0",
		"-0.0":                       "0",
		"1.50":                       "1.5",
		"1e2":                        "100",
		"9007199254740991.0":         "9007199254740991",
		"9007199254740992.0":         "9.007199254740992e+15",
		"9007199254740993.0":         "9.007199254740993e+15",
		"0.000001":                   "0.000001",
		"1.7976931348623157e308":     "1.7976931348623157e+308",
		"123456789012345678901e-020": "1.23456789012345678901",
	} {
		if got, err := AppendNumber(nil, token, Generic); string(got) != want || err != nil {
			t.Errorf("AppendNumber(%s) = %s, %v; want %s", token, got, err, want)
		}
	}
	for _, token := range []string{"1e309", "-1.8e308", "1e99999999999999999999", strings.Repeat("9", 309) + ".5", "9223372036854775808"} {
		if got, err := AppendNumber(nil, token, Generic); err == nil {
			t.Errorf("AppendNumber(%s) = %s, want an error", token, got)
		}
	}
}

func TestDecimalsAreSpelledLikeDoubles(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 50_000 {
		f := math.Float64frombits(rng.Uint64())
		if rng.IntN(2) == 0 {
			f = float64(int64(rng.Uint64())>>rng.IntN(64)) * math.Pow10(rng.IntN(40)-25)
		}
		if CheckFloat(f) != nil {
			continue
		}
		token := strconv.FormatFloat(f, "eEf"[rng.IntN(3)], -1, 64)
		if IsInteger(token) {
			token += ".00"
		}
		if got, err := AppendNumber(nil, token, Generic); string(got) != string(AppendFloat(nil, f)) || err != nil {
			t.Fatalf("AppendNumber(%s) = %s, %v; want %s", token, got, err, AppendFloat(nil, f))
		}
	}
}

func TestDecimalsKeepTheirValue(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	digits := func() string {
		text := make([]byte, 1+rng.IntN(24))
		for i := range text {
			text[i] = "0000123459"[rng.IntN(10)]
		}
		return string(text)
	}
	for range 20_000 {
		token := []string{"0", "-0", "7" + digits()}[rng.IntN(3)] + "." + digits()
		if rng.IntN(2) == 0 {
			token += "e" + strconv.Itoa(rng.IntN(80)-40)
		}
		got, err := AppendNumber(nil, token, Generic)
		again, _ := AppendNumber(nil, string(got), Generic)
		want, _ := new(big.Rat).SetString(token)
		value, ok := new(big.Rat).SetString(string(got))
		if err != nil || !ok || !IsNumber(string(got)) || value.Cmp(want) != 0 || string(again) != string(got) {
			t.Fatalf("AppendNumber(%s) = %s, %v, and then %s", token, got, err, again)
		}
	}
}
