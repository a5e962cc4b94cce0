package gcf_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// genericSeeds follow "GCF profile=generic". Between them they have every layout.
var genericSeeds = []string{
	"\n=\"a\\u00e9\\n\"\n",
	" tool=t\r\n# note\r\na=1\r\n\"b c\"[3]: -,1.5e3,\"x,y\"\r\n## d\r\n  e=true\r\n",
	"\n## [2]{id,\"at>x\",\"at>y>z\",unit=kg}\n1|2|-\n2|~|~\n",
	"\n## m [2:]{key,a}\nk|1\n\"1\"|~\nn=-9223372036854775808\n",
	"\n## [3]\n@0 =x\n@1 {}\n  a=1\n@2 [1]{b}\n  2\n",
	"\n## [2]{o,t}\n@0 ^|^\n.o {}\n    a=1\n.t [1]{x}\n    1\n@1 -|^\n.t [1]\n    2\n.\"p>q\" =3\n",
	"\n## [2]{p}\n@0 ^{x,y,z}\n-|-|-\n@1 ^\n1|2|3\n",
	"\n## [3]{@k,g,v} group=g\ng=a [2]\n1|x\n2|y\ng=\"b\" [1]\n3|z\n",
	"\n## t [?]{a,b}\n1|x\n## u [?]\n@0 [1]: 1\n##! summary counts=1,1\n",
	"\n## [1]{\"a>b>c\",\"a>b>d\",\"a>b\"=1,e}\n1|2|3\n",
	" key=id\n## [2]{@id,v}\n1|a\n2|b",
}

func FuzzGeneric(f *testing.F) {
	for _, seed := range genericSeeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		data := []byte("GCF profile=generic " + rest)
		text, err := gcf.ToJSON(data)
		var value any
		if other := gcf.Unmarshal(data, &value); (err == nil) != (other == nil) {
			t.Fatalf("ToJSON: %v\nUnmarshal: %v", err, other)
		}
		checkStreamed(t, data, text)
		if err != nil {
			checkRefusal(t, data, err)
			return
		}
		checkSurvives(t, text)
		encoded, err := gcf.Marshal(value)
		if err != nil {
			t.Fatalf("%v cannot be encoded: %v", value, err)
		}
		// ToJSON keeps every digit of a decimal, and an any has only those of a float64.
		checkReadsAs(t, encoded, stringOrNumber.ReplaceAllFunc(text, func(token []byte) []byte {
			if f, err := strconv.ParseFloat(string(token), 64); err == nil && bytes.ContainsAny(token, ".eE") {
				return strconv.AppendFloat(nil, f, 'e', -1, 64)
			}
			return token
		}))
	})
}

var stringOrNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*`)

// checkStreamed checks that Rows, fed byte by byte, finds the array in text and no other.
func checkStreamed(t *testing.T, data, text []byte) {
	var rows []string
	for row, err := range gcf.Rows[json.RawMessage](iotest.OneByteReader(bytes.NewReader(data)), "") {
		if err != nil {
			if checkRefusal(t, data, err); bytes.HasPrefix(text, []byte("[")) {
				t.Fatalf("Rows refuses %s: %v", text, err)
			}
			return
		}
		rows = append(rows, string(row))
	}
	// An empty name is also that of a member, and null has no rows.
	if got := "[" + strings.Join(rows, ",") + "]"; got != string(text) && string(text) != "null" && !bytes.Contains(text, []byte(`"":`)) {
		t.Fatalf("Rows gives %s, and ToJSON %s", got, text)
	}
}

// checkRefusal checks that err has a category, and points into the input.
func checkRefusal(t *testing.T, input []byte, err error) string {
	t.Helper()
	cause, ok := errors.AsType[*gcf.Error](err)
	if !ok || cause.Code == "" || cause.Line < 1 || cause.Column < 1 || cause.Line > bytes.Count(input, []byte("\n"))+1 {
		t.Fatalf("%#v has no category, or no place in the input", err)
	}
	return cause.Code
}

// checkSurvives checks that a decoded value comes back from every dialect.
func checkSurvives(t *testing.T, text []byte) {
	t.Helper()
	for _, dialect := range []gcf.Option{nil, gcf.Spec35(), gcf.NoFlatten(), gcf.Compact(), gcf.References()} {
		encoded, err := gcf.FromJSON(text, dialect)
		if err != nil {
			t.Fatalf("%s cannot be encoded: %v", text, err)
		}
		checkReadsAs(t, encoded, text)
	}
}

func checkReadsAs(t *testing.T, encoded, want []byte) {
	t.Helper()
	got, err := gcf.ToJSON(encoded, gcf.RequireComplete())
	if err == nil && !bytes.Equal(got, want) {
		err = jsontest.Equal(got, want)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, encoded)
	}
}

func FuzzJSON(f *testing.F) {
	for _, seed := range genericSeeds {
		text, err := gcf.ToJSON([]byte("GCF profile=generic" + seed))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Add([]byte(` [ "\ud83d\ude00\/", -0.0, 1E+2, 9007199254740993, 1e-400, {"":{}, "prototype":{"a":[]}} ] `))
	f.Fuzz(func(t *testing.T, text []byte) {
		encoded, err := gcf.FromJSON(text)
		if err != nil {
			beyondGCF := []string{"out_of_range", "duplicate_key", "invalid_utf8", "invalid_surrogate", "limit_exceeded"}
			if code := checkRefusal(t, text, err); json.Valid(text) && !slices.Contains(beyondGCF, code) {
				t.Fatalf("valid JSON is refused: %v", err)
			}
			return
		}
		back, err := gcf.ToJSON(encoded)
		if err != nil || !reflect.DeepEqual(standardValue(t, back), standardValue(t, text)) {
			t.Fatalf("%s came back as %s, %v\n%s", text, back, err, encoded)
		}
		checkSurvives(t, back)
	})
}

// standardValue decodes text with encoding/json. Integers stay exact, and other numbers are rounded.
func standardValue(t *testing.T, text []byte) (v any) {
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	if err := dec.Decode(&v); err != nil || !json.Valid(text) {
		t.Fatalf("%q is not JSON: %v", text, err)
	}
	return roundNumbers(v)
}

func roundNumbers(v any) any {
	switch v := v.(type) {
	case json.Number:
		if n, err := v.Int64(); err == nil && (n >= 1<<53 || n <= -1<<53) {
			return n
		}
		f, _ := strconv.ParseFloat(v.String(), 64)
		return f
	case []any:
		for i := range v {
			v[i] = roundNumbers(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = roundNumbers(v[key])
		}
	}
	return v
}
