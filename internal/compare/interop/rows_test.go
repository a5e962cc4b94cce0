package interop

import (
	"fmt"
	"slices"
)

// row is a flat Go struct, whose first value is its identity.
type row interface{ values() []any }

// cells has any scalar in any column, quoted names, and a key that does not come first.
type cells struct {
	Wide   any `json:"名"`
	ID     any `json:"id" gcf:",key"`
	Spaced any `json:"a b"`
}

var cellsFields = []string{"名", "id", "a b"}

func (c cells) values() []any { return []any{c.ID, c.Wide, c.Spaced} }

func (r random) cells(id any) cells { return cells{r.scalar(), id, r.scalar()} }

// job has typed columns.
type job struct {
	Name  string  `json:"name" gcf:",key"`
	Tries int     `json:"tries"`
	Cost  float64 `json:"Cost"`
	Done  bool    `json:"done"`
	Note  *string `json:"note"`
}

var jobFields = []string{"name", "tries", "Cost", "done", "note"}

func (j job) values() []any {
	var note any
	if j.Note != nil {
		note = *j.Note
	}
	return []any{j.Name, int64(j.Tries), j.Cost, j.Done, note}
}

func (r random) job(name any) job {
	return job{name.(string), r.IntN(200) - 100, r.score(), r.oneIn(2), pick(r, nil, new(r.text()))}
}

// table is a flat table or a keyed set, as the SDK takes it.
type table[R row] struct {
	Name   string   `json:"name"`
	Key    string   `json:"key"`
	Fields []string `json:"fields"`
	Rows   []R      `json:"rows"`
}

func (t table[R]) beyondDouble() bool {
	return slices.ContainsFunc(t.Rows, func(r R) bool { return slices.ContainsFunc(r.values(), beyondDouble) })
}

// sameScalar compares numbers by value, since a whole float64 is read back as an int64.
func sameScalar(a, b any) bool {
	widen := func(v any) any {
		if n, ok := v.(int64); ok && !beyondDouble(n) {
			return float64(n)
		}
		return v
	}
	return widen(a) == widen(b)
}

func sameRow[R row](a, b R) bool { return slices.EqualFunc(a.values(), b.values(), sameScalar) }

func sameRows[R row](got, want []R) error {
	if !slices.EqualFunc(got, want, sameRow) {
		return fmt.Errorf("got %+v, want %+v", got, want)
	}
	return nil
}
