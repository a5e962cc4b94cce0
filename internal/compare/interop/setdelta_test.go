package interop

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

var setDeltas = format{
	name:   "setDelta",
	values: 10_000,
	generate: func(t *testing.T, r random) *trial {
		if r.oneIn(3) {
			return setTrial(t, r, table[job]{Key: "name", Fields: jobFields}, func() any { return r.text() }, r.job)
		}
		return setTrial(t, r, table[cells]{Key: "id", Fields: cellsFields}, r.identity, r.cells)
	},
	layouts: map[string]string{
		"empty base":       `^## items \[0\]`,
		"all sections":     `(?s)^## added .*^## changed .*^## removed `,
		"only removed":     `\A.*\n## removed `,
		"several added":    `^## added \[[2-9]\]`,
		"several changed":  `^## changed \[[2-9]\]`,
		"several removed":  `^## removed \[[2-9]\]`,
		"quoted identity":  `^## removed .*\n"`,
		"numeric identity": `^## removed .*\n\d+$`,
		"typed columns":    `\{@name,`,
		"escaped cell":     `\\[tn]`,
	},
	exemptions: []exemption{
		{"a number from 2^53 up to 1e21", sameBytes | weRead | sdkReads, func(tr *trial) bool {
			in, _ := tr.Input.(setInput[cells])
			return in.Base.beyondDouble() || in.Next.beyondDouble()
		}},
		// The SDK cannot write a set without a name, so nothing else may differ.
		{"a set at the root, which the SDK names rows", sameBytes, func(tr *trial) bool {
			before, after, found := strings.Cut(tr.Ours[0], "\n## [")
			return found && before+"\n## rows ["+after == tr.Theirs[0] && tr.Ours[1] == tr.Theirs[1]
		}},
	},
}

type setInput[R row] struct {
	Base table[R] `json:"base"`
	Next table[R] `json:"next"`
}

type set[R row] struct {
	Items []R `json:"items"`
}

func (r random) identity() any {
	for {
		if id := r.scalar(); id != nil && !beyondDouble(id) {
			return id
		}
	}
}

func setTrial[R row](t *testing.T, r random, schema table[R], newID func() any, newRow func(id any) R) *trial {
	schema.Name, schema.Rows = "items", []R{}
	in := setInput[R]{schema, schema}
	var ids []any
	added := map[string]R{}
	for changed := false; !changed || !r.oneIn(3); {
		id := newID()
		if slices.ContainsFunc(ids, func(used any) bool { return sameScalar(used, id) }) {
			continue
		}
		ids = append(ids, id)
		before, after := []R{newRow(id)}, []R{newRow(id)}
		switch r.IntN(4) {
		case 0:
			before = nil
		case 1:
			after = nil
		case 2:
			after = before
		}
		changed = changed || !slices.EqualFunc(before, after, sameRow)
		if before == nil {
			added[hashedForm(t, id)] = after[0]
		} else {
			in.Base.Rows, in.Next.Rows = append(in.Base.Rows, before...), append(in.Next.Rows, after...)
		}
	}
	// Only rows that are added at the end make a delta. gcfgen keeps their order, where the SDK sorts them.
	for _, key := range slices.Sorted(maps.Keys(added)) {
		in.Next.Rows = append(in.Next.Rows, added[key])
	}
	if r.oneIn(200) && !in.Base.beyondDouble() && !in.Next.beyondDouble() {
		in.Base.Name, in.Next.Name = "", ""
		return &trial{Input: in, Ours: respond(t, in.Base.Rows, in.Next.Rows), read: func(payloads []string) error {
			got, err := follow[[]R](payloads)
			return cmp.Or(err, sameRows(got, in.Next.Rows))
		}}
	}
	return &trial{Input: in, Ours: respond(t, set[R]{in.Base.Rows}, set[R]{in.Next.Rows}), read: func(payloads []string) error {
		got, err := follow[set[R]](payloads)
		return cmp.Or(err, sameRows(got.Items, in.Next.Rows))
	}}
}

// hashedForm returns a scalar as a pack root spells it, which for a string is in quotes.
func hashedForm(t *testing.T, id any) string {
	if s, ok := id.(string); ok {
		id = " " + s
	}
	payload, err := gcf.Marshal(id)
	must(t, err)
	_, token, _ := strings.Cut(strings.TrimSuffix(string(payload), "\n"), "\n=")
	return strings.Replace(token, `" `, `"`, 1)
}

// respond returns the full payload of base, and the delta from there to next.
func respond[T any](t *testing.T, base, next T) []string {
	producer, consumer := delta.NewProducer[T](gcf.Spec35(), delta.NoSizeGuard()), delta.NewConsumer[T]()
	full, err := producer.Respond(base, "")
	must(t, err)
	_, err = consumer.Apply(full)
	must(t, err)
	change, err := producer.Respond(next, consumer.Root())
	must(t, err)
	return []string{string(full), string(change)}
}

// follow returns the value that the payloads lead to. A consumer verifies each pack root.
func follow[T any](payloads []string) (v T, err error) {
	consumer := delta.NewConsumer[T]()
	for _, payload := range payloads {
		v, err = consumer.Apply([]byte(payload))
		if err != nil {
			break
		}
	}
	return v, err
}
