package scalar

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// The usual paths must agree with the general code wherever they claim a token.

func TestShortTokens(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	const alphabet = "0001234567899..-e/:\xb0truefals"
	claimed := 0
	for range 400_000 {
		letters := alphabet[:[]int{13, 15, len(alphabet)}[rng.IntN(3)]]
		text := make([]byte, 24)
		for i := range text {
			text[i] = letters[rng.IntN(len(letters))]
		}
		if rng.IntN(50) == 0 {
			copy(text, []string{True, False}[rng.IntN(2)])
		}
		token, word := string(text[:1+rng.IntN(12)]), Word(string(text))
		want, _ := strconv.ParseFloat(token, 64)
		if n, ok := WordUint(word, len(token)); ok && (!IsInteger(token) || float64(n) != want) {
			t.Fatalf("WordUint(%q) = %d", token, n)
		}
		if len(token) > 8 {
			if n, ok := LongUint(word, Word(token[len(token)-8:]), len(token)); ok && (!IsInteger(token) || float64(n) != want) {
				t.Fatalf("LongUint(%q) = %d", token, n)
			}
		}
		if n, ok := SmallUint(token); ok && (!IsInteger(token) || float64(n) != want) {
			t.Fatalf("SmallUint(%q) = %d", token, n)
		}
		if f, ok := usualDecimal(token); ok && (!IsNumber(token) || f != want) {
			t.Fatalf("usualDecimal(%q) = %v", token, f)
		}
		if f, ok := WordDecimal(word, len(token)); ok {
			if claimed++; !IsNumber(token) || f != want {
				t.Fatalf("WordDecimal(%q) = %v", token, f)
			}
		}
		if b, ok := WordBool(word, len(token)); ok != (token == True || token == False) || ok && b != (token == True) {
			t.Fatalf("WordBool(%q) = %v, %v", token, b, ok)
		}
		if safeEnds(token, Generic) && Ambiguous(token, Generic) {
			t.Fatalf("safeEnds clears %q", token)
		}
		if IsNumber(token) && !IsInteger(token) && math.Abs(want) < 1e300 && math.Abs(want) > 1e-300 {
			if got, _ := AppendNumber(nil, token, Generic); string(got) != string(AppendFloat(nil, want)) {
				t.Fatalf("AppendNumber(%q) = %s", token, got)
			}
		}
	}
	if claimed < 10_000 {
		t.Errorf("WordDecimal took only %d tokens", claimed)
	}
}

func TestNumberFormatting(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200_000 {
		n := int64(rng.Uint64()) >> rng.IntN(64)
		if got := string(AppendInt(nil, n)); got != strconv.FormatInt(n, 10) {
			t.Fatalf("AppendInt(%d) = %s", n, got)
		}
		f := float64(n) / math.Pow10(rng.IntN(30)-12)
		if abs := math.Abs(f); abs >= 1e-6 && abs < exactLimit {
			if got := string(AppendFloat(make([]byte, 0, rng.IntN(30)), f)); got != strconv.FormatFloat(f, 'f', -1, 64) {
				t.Fatalf("AppendFloat(%v) = %s", f, got)
			}
		}
	}
}

func FuzzAppendFloat(f *testing.F) {
	for _, seed := range []float64{1e-6, 1.5e-6, -1.0 / 3, 1e9, 1e15, exactLimit - 1, -122.8141667, 1234567890.5} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, x float64) {
		if abs := math.Abs(x); abs >= 1e-6 && abs < exactLimit {
			if got := string(AppendFloat(nil, x)); got != strconv.FormatFloat(x, 'f', -1, 64) {
				t.Fatalf("AppendFloat(%v) = %s", x, got)
			}
		}
	})
}

func TestWholeNumber(t *testing.T) {
	for token, want := range map[string]int64{"100.0": 100, "1e2": 100, "1500e-2": 15, "-2.50E+1": -25, "0.0e-5": 0, "-0": 0} {
		if n, ok, err := WholeNumber(token); n != want || !ok || err != nil {
			t.Errorf("WholeNumber(%s) = %d, %v, %v", token, n, ok, err)
		}
	}
	for _, token := range []string{"1.5", "1.00000000000000001", "1e-999", "9007199254740993.0", "1e18"} {
		if n, ok, _ := WholeNumber(token); ok {
			t.Errorf("WholeNumber(%s) = %d", token, n)
		}
	}
}

func TestUsualTime(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 100_000 {
		moment := time.Unix(year1000+rng.Int64N(year10000-year1000), 0).UTC()
		text, _ := appendTime(nil, moment)
		if string(text) != moment.Format(time.RFC3339) || Ambiguous(string(text), Generic) {
			t.Fatalf("%v is written %s", moment, text)
		}
		if _, ok := ParseTime(string(text), new(Zone)); !ok && string(text[5:10]) != "02-29" {
			t.Fatalf("ParseTime refuses %s", text)
		}
		text[rng.IntN(len(text))] = "0123456789:-TZ/"[rng.IntN(15)]
		var want time.Time
		if got, ok := ParseTime(string(text), new(Zone)); ok && (want.UnmarshalText(text) != nil || got != want) {
			t.Fatalf("ParseTime(%s) = %v, want %v", text, got, want)
		}
	}
}

func TestAppendTime(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	taken := 0
	for range 100_000 {
		unix := []int64{year1000, 0, year10000}[rng.IntN(3)] + rng.Int64()>>rng.IntN(64) - rng.Int64N(200_000)
		unit := int64(math.Pow10(rng.IntN(10)))
		offset := []int{0, 1, 60, 60, 900}[rng.IntN(5)] * (rng.IntN(3000) - 1500)
		moment := time.Unix(unix, rng.Int64N(1e9)/unit*unit).In(time.FixedZone("", offset))
		got, ok := appendTime([]byte("x"), moment)
		want, err := moment.AppendText([]byte("x"))
		if !ok {
			continue
		}
		taken++
		if err != nil || string(got) != string(want) || string(AppendString(nil, string(got[1:]), Generic)) != string(got[1:]) {
			t.Fatalf("%v is written %s, want %s, %v", moment, got, want, err)
		}
	}
	if taken < 10_000 {
		t.Errorf("PutTime took only %d times", taken)
	}
}

func appendTime(dst []byte, t time.Time) ([]byte, bool) {
	dst = slices.Grow(dst, TokenRoom)
	n := PutTime(memory.End(dst), t)
	return dst[:len(dst)+n], n > 0
}

func TestWiden(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 100_000 {
		f := float32(rng.Int64()>>rng.IntN(64)) / float32(math.Pow10(rng.IntN(8)))
		if want, _ := strconv.ParseFloat(strconv.FormatFloat(float64(f), 'e', -1, 32), 64); Widen(f) != want {
			t.Fatalf("Widen(%v) = %v, want %v", f, Widen(f), want)
		}
	}
}
