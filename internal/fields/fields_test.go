package fields

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tag"
)

type reflection struct{}

func (reflection) Fields(t reflect.Type) []Declared[reflect.Type] {
	var all []Declared[reflect.Type]
	for f := range t.Fields() {
		d := Declared[reflect.Type]{Name: f.Name, Exported: f.IsExported()}
		d.Tag, _ = tag.Parse(f.Tag.Get("gcf"), f.Tag.Get("json"))
		if f.Type.Kind() == reflect.Pointer {
			f.Type = f.Type.Elem()
		}
		if f.Anonymous && f.Type.Kind() == reflect.Struct {
			d.Embeds = f.Type
		}
		all = append(all, d)
	}
	return all
}

// agree checks Of against what encoding/json writes for v.
func agree(t *testing.T, v reflect.Value) {
	t.Helper()
	marshal := func(v reflect.Value) string {
		data, err := json.Marshal(v.Interface())
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	members, _ := Of(reflection{}, v.Type())
	var parts []string
	for _, m := range members {
		parts = append(parts, fmt.Sprintf("%q:%s", m.Name, marshal(v.FieldByIndex(m.Index))))
	}
	if got, want := "{"+strings.Join(parts, ",")+"}", marshal(v); got != want {
		t.Fatalf("%v:\n got %s\nwant %s", v.Type(), got, want)
	}
}

func TestVisibility(t *testing.T) {
	type (
		count  int
		Count  int
		hidden struct{ A, b int }
		Loop   struct {
			*Loop
			L int
		}
		outer struct {
			count
			Count
			*hidden
			Loop
			c int
		}
	)
	agree(t, reflect.ValueOf(outer{1, 2, &hidden{3, 4}, Loop{&Loop{L: 5}, 6}, 7}))
}

func TestRandomEmbedding(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	tags := []reflect.StructTag{"", "", "", "", "", `json:"A"`, `json:"B"`, `json:"x"`, `json:"-"`}
	for range 500 {
		var pool []reflect.Type
		for range 6 {
			var list []reflect.StructField
			for _, i := range rng.Perm(5)[:1+rng.IntN(3)] {
				f := reflect.StructField{Name: string(rune('A' + i)), Type: reflect.TypeFor[int](), Tag: tags[rng.IntN(len(tags))]}
				if len(pool) > 0 && rng.IntN(3) > 0 {
					f.Type, f.Anonymous = pool[rng.IntN(len(pool))], true
				}
				list = append(list, f)
			}
			pool = append(pool, reflect.StructOf(list))
		}
		v := reflect.New(pool[len(pool)-1]).Elem()
		number(v, new(int64))
		agree(t, v)
	}
}

// number gives each int in v its own value, so that a wrong winner shows.
func number(v reflect.Value, last *int64) {
	if v.CanInt() {
		*last++
		v.SetInt(*last)
		return
	}
	for i := range v.NumField() {
		number(v.Field(i), last)
	}
}

func TestClashes(t *testing.T) {
	type (
		Left  struct{ Lost, Won, Hidden int }
		Right struct {
			Lost, Hidden int
			Other        int `gcf:"Won"`
		}
		Both struct {
			Left
			Right
			Hidden int
		}
	)
	_, clashes := Of(reflection{}, reflect.TypeFor[Both]())
	other := Field{Name: "Won", Index: []int{1, 2}, Tag: tag.Tag{Name: "Won", HasGCF: true}}
	want := []Clash{
		{Name: "Lost", Fields: []Field{{Name: "Lost", Index: []int{0, 0}}, {Name: "Lost", Index: []int{1, 0}}}},
		{Name: "Won", Fields: []Field{{Name: "Won", Index: []int{0, 1}}, other}, Winner: &other},
	}
	if !reflect.DeepEqual(clashes, want) {
		t.Errorf("got %+v\nwant %+v", clashes, want)
	}
}
