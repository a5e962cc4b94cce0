package refs_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type user struct {
	Login string         `json:"login"`
	URL   string         `json:"url"`
	Teams []string       `json:"teams"`
	Quota map[string]int `json:"quota"`
}

type issue struct {
	Path  string `json:"path" gcf:",key"`
	URL   string `json:"url"`
	Price string `json:"price"`
	User  *user  `json:"user"`
}

func issues(n int, price string) (list []issue) {
	for i := range n {
		login := []string{"ada", "grace"}[i%2]
		list = append(list, issue{
			Path: fmt.Sprint("projects/engine/locations/europe/issues/", i), URL: fmt.Sprint("https://api.example.com/repos/acme/engine/issues/", i), Price: price + fmt.Sprint(i),
			User: &user{login, "https://api.example.com/users/" + login, []string{"compilers", "analysis"}, map[string]int{"seats": 4, "private": 20}},
		})
	}
	return list
}

func lines(text string) string { return strings.ReplaceAll(text, "⏎", "\n") + "\n" }

// survives returns the payload of v under the options, once it has read back as v.
func survives(t *testing.T, v any, opts ...gcf.Option) string {
	t.Helper()
	want, errJSON := json.Marshal(v)
	payload, errWrite := gcf.Marshal(v, opts...)
	got, errRead := gcf.ToJSON(payload)
	if err := errors.Join(errJSON, errWrite, errRead, jsontest.Equal(got, want)); err != nil {
		t.Fatalf("%v\n%s", err, payload)
	}
	return string(payload)
}

func marshal(t *testing.T, v any) []byte {
	t.Helper()
	payload, err := gcf.Marshal(v, gcf.References())
	if h, _ := gcf.Inspect(payload); err != nil || !h.References {
		t.Fatalf("%v\n%s", err, payload)
	}
	return payload
}

func TestCopiesShareNoMemory(t *testing.T) {
	want := issues(12, "")
	payload := marshal(t, want)
	var typed []issue
	var dynamic []map[string]any
	if err := errors.Join(gcf.Unmarshal(payload, &typed), gcf.Unmarshal(payload, &dynamic)); err != nil || !reflect.DeepEqual(typed, want) {
		t.Fatalf("%v\n%s", err, payload)
	}
	first := typed[0].User
	first.Login, first.Teams[0], first.Quota["seats"] = "", "", 0
	_ = append(first.Teams, "more")
	clear(dynamic[0]["user"].(map[string]any)["teams"].([]any))
	if !reflect.DeepEqual(typed[1:], want[1:]) || dynamic[2]["user"].(map[string]any)["teams"].([]any)[0] != "compilers" {
		t.Error("changing one row changed another")
	}
}

func TestPayloadIsEasyToRead(t *testing.T) {
	payload := string(marshal(t, issues(12, "")))
	if !strings.HasPrefix(payload, "GCF profile=dense refs=$\n# $N stands for ") || strings.Count(payload, "\n# ") != 1 {
		t.Errorf("no flag and comment:\n%s", payload)
	}
	definitions, data, _ := strings.Cut(payload, `## $data`)
	if !strings.Contains(definitions, "grace") || strings.Count(payload, "grace") > 2 {
		t.Errorf("the users are not first:\n%s", payload)
	}
	if rows := regexp.MustCompile(`(?m)^projects/engine/locations/europe/issues/\d+\|\$\d/\d+\|"\d+"\|\$\d$`).FindAllString(data, -1); len(rows) != 12 {
		t.Errorf("want each row with its key, a prefix and a user:\n%s", payload)
	}
}

func TestChainsAreShort(t *testing.T) {
	const prefix = "https://api.example.com/repos/someone/something"
	var v any = prefix + "/end"
	for i := range 9 {
		v = map[string]any{"left": v, "n": i, "right": v, "url": fmt.Sprint(prefix, "/", i)}
	}
	// Without the flag, the definitions are ordinary members.
	var root map[string]any
	if err := gcf.Unmarshal([]byte(strings.Replace(string(marshal(t, v)), " refs=$", "", 1)), &root); err != nil {
		t.Fatal(err)
	}
	definitions := map[string]any{}
	for name, member := range root {
		if group, ok := member.(map[string]any); ok && strings.Contains(name, "-") {
			for name, member := range group {
				definitions[name] = member
			}
		}
		definitions[name] = member
	}
	var steps func(any) int
	steps = func(v any) (most int) {
		if s, ok := v.(string); ok && s[0] == '$' {
			name, _, _ := strings.Cut(s, "/")
			return 1 + steps(definitions[name])
		}
		members, _ := v.(map[string]any)
		for _, member := range members {
			most = max(most, steps(member))
		}
		return most
	}
	if n := steps(root); n < 2 || n > 4 {
		t.Errorf("the longest chain has %d steps", n)
	}
}

func TestDataThatLooksLikeAReference(t *testing.T) {
	for price, mark := range map[string]string{"$": "%", "costs $": "%", "$0 or %": "&"} {
		if payload := survives(t, map[string]any{"issues": keyless(issues(12, price))}, gcf.References()); !strings.Contains(payload, " refs="+mark+"\n") {
			t.Errorf("want the mark %s:\n%s", mark, payload)
		}
	}
	for _, header := range []string{"", " refs=true"} {
		if got, err := gcf.ToJSON([]byte(lines("GCF profile=generic" + header + `⏎"$0"=x⏎a=$0`))); string(got) != `{"$0":"x","a":"$0"}` {
			t.Errorf("got %s, %v", got, err)
		}
	}
}

func keyless(list []issue) (rows []map[string]any) {
	for _, i := range list {
		rows = append(rows, map[string]any{"url": i.URL, "price": i.Price, "user": i.User})
	}
	return rows
}

const flagged = "GCF profile=generic refs=$⏎"

var readings = map[string]string{
	`"$0"=a/b⏎x=$0⏎y=$0/c⏎z="$0,\"d"⏎n=$`:          `{"x":"a/b","y":"a/b/c","z":"a/b,\"d","n":"$"}`,
	`"$0"="a\tb"⏎"$1"=$0/c⏎"$data"[2]: $1/d,$0\`:   `["a\tb/c/d","a\tb\\"]`,
	`"$1"[1]: $0⏎"$0"=7⏎## t [2]{a,k=$1}⏎$0⏎2`:     `{"t":[{"a":7,"k":[7]},{"a":2,"k":[7]}]}`,
	`## "$0-$1" [2:]{key,a}⏎$0|1⏎$1|$0⏎"$data"=$1`: `{"a":{"a":1}}`,
	`"$0"=3rd⏎a=$0/x`:                   `{"a":"3rd/x"}`,
	`"$0"=x⏎## t [2:]{key,a}⏎$0|1⏎$9|2`: `{"t":{"$0":{"a":1},"$9":{"a":2}}}`,
	`a=$0`:                            gcf.CodeUnknownReference,
	`## [1]: $0`:                      gcf.CodeUnknownReference,
	`"$0"=$1⏎a=1`:                     gcf.CodeUnknownReference,
	`"$0"=$0/x⏎a=1`:                   gcf.CodeCyclicReference,
	`"$0"[1]: $1⏎## "$1"⏎  a=$0⏎a=$1`: gcf.CodeCyclicReference,
	`"$0"=7⏎a=$0/x`:                   gcf.CodeTypeMismatch,
	`"$0"[0]:⏎a=$0/x`:                 gcf.CodeTypeMismatch,
	`"$0"=x⏎## "$0-$1"⏎  "$0"=y⏎a=1`:  gcf.CodeDuplicateKey,
	`## "$0-$1"⏎  name=y⏎a=1`:         gcf.CodeInvalidKey,
	`"$data"=1⏎a=1`:                   gcf.CodeInvalidKey,
	`"$0"=x`:                          gcf.CodeTruncated,
}

func TestReading(t *testing.T) {
	for body, want := range readings {
		got, err := gcf.ToJSON([]byte(lines(flagged + body)))
		if e, ok := errors.AsType[*gcf.Error](err); ok && e.Line > 1 {
			got = []byte(e.Code)
		}
		if string(got) != want {
			t.Errorf("%s: got %s, %v; want %s", body, got, err, want)
		}
	}
	var target struct{ N int }
	err := gcf.Unmarshal([]byte(lines(flagged+`"$0"=abc⏎x=1⏎N=$0/d`)), &target)
	if e, ok := errors.AsType[*gcf.Error](err); !ok || e.Line != 4 || e.Column != 3 || !strings.Contains(e.Problem, "abc/d") {
		t.Errorf("got %v, want the place of the reference", err)
	}
}

func TestExpansionIsRefusedBeforeAllocating(t *testing.T) {
	chain := func(first, next string, n int) []byte {
		text := flagged + `"$0"` + first
		for i := range n {
			text += fmt.Sprintf(`⏎"$%d"`+next, i+1, i)
		}
		return []byte(lines(text + fmt.Sprintf("⏎a=$%d", n)))
	}
	for name, payload := range map[string][]byte{
		"doubling":  chain("=x", "[2]: $%[2]d,$%[2]d", 200),
		"deep":      chain("=x", "[1]: $%d", 600),
		"prefixes":  []byte(lines(flagged + `"$0"=` + strings.Repeat("x", 100_000) + "⏎a[9000]: $0/" + strings.Repeat(",$0/", 8999))),
		"long text": []byte(lines(flagged + `"$0"=` + strings.Repeat("x", 100_000) + "⏎a[9000]: $0" + strings.Repeat(",$0", 8999))),
	} {
		var v any
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := gcf.Unmarshal(payload, &v)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8<<20 {
			t.Errorf("%s: allocated %d bytes", name, allocated)
		}
		if e, ok := errors.AsType[*gcf.Error](err); !ok || e.Code != gcf.CodeLimitExceeded || v != nil {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestLargePayloadsWithPackedRows(t *testing.T) {
	const rows = 40_000
	payload := lines(flagged+`"$0"=a/b⏎"$1"[1]: 7⏎## "$data" [40000]{n,p=$0/c,q=$1,r=$0}`) + strings.Repeat("$0/d\n", rows)
	got, err := gcf.ToJSON([]byte(payload))
	if want := "[" + strings.Repeat(`,{"n":"a/b/d","p":"a/b/c","q":[7],"r":"a/b"}`, rows)[1:] + "]"; string(got) != want {
		t.Errorf("got %.200s, %v", got, err)
	}
}

func TestEveryDecoderExpands(t *testing.T) {
	want := issues(900, "")
	for name, v := range map[string]any{"": want, "issues": map[string]any{"issues": want, "total": 900}} {
		var got []issue
		for row, err := range gcf.Rows[issue](strings.NewReader(string(marshal(t, v))), name) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, row)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("Rows of %q gives %d other rows", name, len(got))
		}
	}
	payload := marshal(t, want[:12])
	var fenced []issue
	if err := gcf.Unmarshal([]byte("Here:\n```\n"+string(payload)+"```\n"), &fenced, gcf.Lenient()); err != nil || !reflect.DeepEqual(fenced, want[:12]) {
		t.Errorf("Lenient: %v", err)
	}
	most := 0
	for end := range payload {
		var got []issue
		err := gcf.Unmarshal(payload[:end], &got, gcf.Salvage())
		most = max(most, len(got))
		if !errors.Is(err, gcf.ErrTruncated) || len(got) > 0 && !reflect.DeepEqual(got, want[:len(got)]) {
			t.Fatalf("Salvage of %q: %+v, %v", payload[:end], got, err)
		}
	}
	if most != 11 {
		t.Errorf("Salvage keeps at most %d rows", most)
	}
}

// An absent cell takes no memory, but whoever reads a copy of its row has to pass over it.
func TestAbsentCellsCountInEachCopy(t *testing.T) {
	const columns = 20_000
	var names, doublings strings.Builder
	for i := range columns {
		fmt.Fprintf(&names, ",c%d", i)
	}
	for i := range 20 {
		fmt.Fprintf(&doublings, "\"$%d\"[2]: $%d,$%[2]d\n", i+1, i)
	}
	payload := fmt.Appendf(nil, "GCF profile=generic refs=$\n## \"$0\" [1]{a%s}\n1%s\n%sall=$20\n", &names, strings.Repeat("|~", columns), &doublings)

	_, asJSON := gcf.ToJSON(payload)
	for _, err := range []error{asJSON, gcf.Unmarshal(payload, new(any)), gcf.Unmarshal(payload, new(struct{}))} {
		if e, ok := errors.AsType[*gcf.Error](err); !ok || e.Code != gcf.CodeLimitExceeded || e.Path != "" {
			t.Errorf("got %v, want limit_exceeded before any member is read", err)
		}
	}
}

func FuzzReading(f *testing.F) {
	for body := range readings {
		f.Add(lines(body))
	}
	f.Fuzz(func(t *testing.T, body string) {
		payload, limit := []byte("GCF profile=generic refs=$\n"+body), gcf.MaxOutputSize(1<<20)
		_, _ = gcf.ToJSON(payload, gcf.Salvage(), limit)
		text, err := gcf.ToJSON(payload, limit)
		if err != nil {
			return
		}
		if _, err := gcf.FromJSON(text, gcf.References()); err != nil {
			t.Fatalf("%s cannot be written again: %v", text, err)
		}
	})
}
