package mcpwire_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// valueOn returns the value of a page in either format.
func valueOn(t *testing.T, page string) (value any) {
	t.Helper()
	data, err := []byte(page), error(nil)
	if strings.HasPrefix(page, "GCF ") {
		data, err = gcf.ToJSON(data, gcf.AllowCut())
	}
	if err != nil || json.Unmarshal(data, &value) != nil {
		t.Fatalf("%v in %s", err, page)
	}
	if object, ok := value.(map[string]any); ok && object["_cut"] != nil {
		if delete(object, "_cut"); object["value"] != nil {
			return object["value"]
		}
	}
	return value
}

var (
	continued = regexp.MustCompile(`Cut to fit: (.*?) has \d+ of`)
	pathStep  = regexp.MustCompile(`\[\d+\]|\w+`)
)

// sumOf adds pages up as a reader would, by the path that starts the note of each.
func sumOf(t *testing.T, pages []string) any {
	t.Helper()
	sum := valueOn(t, pages[0])
	for _, page := range pages[1:] {
		found := continued.FindStringSubmatch(page)
		if found == nil {
			t.Fatalf("a page of text in %s", strings.Join(pages, "\n"))
		}
		path := found[1]
		if strings.HasPrefix(path, "the ") {
			path = ""
		}
		sum = merged(sum, valueOn(t, page), pathStep.FindAllString(path, -1), true)
	}
	return sum
}

func merged(sum, next any, path []string, onPath bool) any {
	switch sum := sum.(type) {
	case []any:
		rows := next.([]any)
		if len(path) > 0 {
			sum[len(sum)-1], rows = merged(sum[len(sum)-1], rows[0], path[1:], true), rows[1:]
		}
		return append(sum, rows...)
	case map[string]any:
		for name, member := range next.(map[string]any) {
			if len(path) > 0 && path[0] == name {
				sum[name] = merged(sum[name], member, path[1:], true)
			} else {
				sum[name] = merged(sum[name], member, nil, false)
			}
		}
		return sum
	case string:
		if onPath {
			return sum + next.(string)
		}
	}
	return next
}

func randomValue(r *rand.Rand, size int) any {
	n := 1 + r.IntN(min(size/4+1, 12))
	switch kind := r.IntN(8); {
	case size < 8:
		return []any{nil, true, 1.5, "", "a|b", []any{}, map[string]any{}, "GCF \n"}[kind]
	case kind == 0:
		return strings.Repeat("é\"😀\\ <word>\n", size/16)
	case kind < 4:
		list := make([]any, n)
		for i := range list {
			list[i] = randomValue(r, r.IntN(2*size/n+1)*9/10)
		}
		return list
	}
	object := map[string]any{}
	for i := range n {
		object[fmt.Sprint("k", i)] = randomValue(r, r.IntN(2*size/n+1)*9/10)
	}
	return object
}

func TestPagesOfAnyValueAddUp(t *testing.T) {
	paged := 0
	for seed := range uint64(100) {
		c, want := newConverted(t), map[string]any{"root": randomValue(rand.New(rand.NewPCG(seed, 0)), 6000)}
		c.request.Added.Format = []string{"gcf", "json"}[seed%2]
		pages := c.follow(c.call(asJSON(want))[0])
		if got := sumOf(t, pages); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d:\n got %s\nwant %s\nfrom %s", seed, asJSON(got), asJSON(want), strings.Join(pages, "\n"))
		}
		paged += min(len(pages)-1, 1)
	}
	if paged < 50 {
		t.Errorf("only %d values have pages", paged)
	}
}

func TestEachListIsSentOnce(t *testing.T) {
	c := newConverted(t)
	pages := c.follow(c.call(asJSON(map[string]any{
		"a": accountsFrom(0).Items, "b": accountsFrom(100).Items[:40], "cursor": "c2", "errors": []string{"denied"},
	}))[0])
	all := strings.Join(pages, "")
	if strings.Count(all, "user ") != 90 || strings.Count(all, "denied") != 1 || !strings.Contains(pages[0], "denied") || strings.Count(all, "c2") < len(pages) {
		t.Errorf("got %s", all)
	}
}

func TestFirstPageShowsAFailure(t *testing.T) {
	own := map[string]any{"a": slices.Repeat(accountsFrom(0).Items, 9), "errors": slices.Repeat([]string{"permission denied"}, 60)}
	if got := newConverted(t).call(asJSON(own))[0]; !strings.Contains(got, "permission denied") {
		t.Errorf("got %s", got)
	}
}

func TestColumnsArePagedTogether(t *testing.T) {
	var times []string
	var temps []int
	for i := range 300 {
		times, temps = append(times, fmt.Sprint("t", i)), append(temps, i)
	}
	c, rows := newConverted(t), 0
	for _, page := range c.follow(c.call(asJSON(map[string]any{"temp": temps, "time": times}))[0]) {
		var got struct {
			Time []string
			Temp []int
		}
		err := json.Unmarshal([]byte(asJSON(valueOn(t, page))), &got)
		if n := len(got.Time); err != nil || n == 0 || !reflect.DeepEqual(got.Time, times[rows:][:n]) || !reflect.DeepEqual(got.Temp, temps[rows:][:n]) {
			t.Fatalf("got %s, %v", page, err)
		}
		rows += len(got.Time)
	}
	if rows != len(times) {
		t.Errorf("got %d rows", rows)
	}
}

func TestWhatNoPageOfValuesHoldsComesAsText(t *testing.T) {
	for _, own := range []string{
		`{"` + strings.Repeat("k", 2000) + `":[1,2]}`,
		strings.Repeat("[", 3000) + strings.Repeat("]", 3000),
	} {
		c := newConverted(t)
		if got := c.text(c.call(own)[0]); got != own {
			t.Errorf("got %s", got)
		}
	}
}

func TestMiscopiedPlaceGivesNoWrongValue(t *testing.T) {
	c := newConverted(t)
	secret, _, _ := strings.Cut(nextHandle.FindStringSubmatch(c.call(asJSON(slices.Repeat([]int{123456}, 1000)))[0])[1], "_")
	for place := 5980; place < 6010; place++ {
		if page, err := c.read(fmt.Sprint(secret, "_", place)); err == nil && slices.ContainsFunc(valueOn(t, page).([]any), func(n any) bool { return n != 123456.0 }) {
			t.Errorf("%d: got %s", place, page)
		}
	}
}
