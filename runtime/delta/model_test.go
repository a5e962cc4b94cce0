package delta_test

import (
	"bytes"
	"errors"
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// model is a producer and a consumer, with a channel between them that does all it can wrong.
type model[T any] struct {
	change func(*rapid.T, T) T
	// hashed describes what a root covers of a value, and exact all of it, with its order if that counts.
	hashed, exact func(T) string
	// unchanged returns the payload that makes a consumer show what it holds.
	unchanged func(root string) string
	stacked   bool
	key       gcf.Option
	layouts   []gcf.Option

	producer *delta.Producer[T]
	consumer *delta.Consumer[T]
	session  *graph.Session
	value    T
	held     T
	history  []reply[T]
	// blurred says that what no root covers may be wrong, because of damage or a forgotten base.
	blurred bool
	seen    map[string]int
}

type reply[T any] struct {
	data   []byte
	commit func()
	value  T
}

func (m model[T]) check(t *testing.T, outcomes ...string) {
	t.Parallel()
	m.seen = map[string]int{}
	testenv.Check(t, func(t *rapid.T) {
		m := m
		m.start(t)
		for range rapid.IntRange(5, 16).Draw(t, "turns") {
			m.turn(t)
		}
		// However it went, one sound exchange puts the consumer right.
		if m.stacked {
			m.session.Reset()
		}
		m.deliver(t, m.ask(t, ""))
	})
	for _, outcome := range append(outcomes, "full", "delta", "unchanged", "refused") {
		if m.seen[outcome] == 0 {
			t.Errorf("no reply was %q, only %v", outcome, slices.Sorted(maps.Keys(m.seen)))
		}
	}
	t.Log(m.seen)
}

func (m *model[T]) start(t *rapid.T) {
	opts := []gcf.Option{
		rapid.SampledFrom([]gcf.Option{delta.NoSizeGuard(), delta.NoSizeGuard(), nil}).Draw(t, "guard"),
		rapid.SampledFrom([]gcf.Option{nil, delta.ReanchorEvery(3), delta.ReanchorBySize()}).Draw(t, "anchor"),
	}
	if m.layouts != nil {
		opts = append(opts, m.key, rapid.SampledFrom(m.layouts).Draw(t, "layout"))
	}
	if m.blurred = rapid.IntRange(0, 4).Draw(t, "store") == 4; m.blurred {
		opts = append(opts, delta.MaxStoreBytes(3000))
	}
	m.producer, m.consumer = delta.NewProducer[T](opts...).For("reader"), delta.NewConsumer[T]()
	if m.stacked {
		m.session = graph.NewSession(graph.MaxSessionSymbols(rapid.SampledFrom([]int{1000, 8}).Draw(t, "symbols")))
		m.producer = m.producer.WithSession(m.session)
	}
	for range rapid.IntRange(0, 8).Draw(t, "size") {
		m.value = m.change(t, m.value)
	}
}

func (m *model[T]) turn(t *rapid.T) {
	for range rapid.IntRange(0, 2).Draw(t, "changes") {
		m.value = m.change(t, m.value)
	}
	root := m.consumer.Root()
	if rapid.IntRange(0, 7).Draw(t, "echo") == 7 {
		root = ""
	}
	r := m.ask(t, root)
	switch rapid.SampledFrom([]string{"deliver", "deliver", "deliver", "deliver", "lose", "repeat", "truncate", "damage"}).Draw(t, "fate") {
	case "deliver":
		m.deliver(t, r)
	case "lose":
		// A sender that wrongly takes a reply for delivered may cause errors, but no wrong value.
		if m.stacked && rapid.Bool().Draw(t, "commit") {
			r.commit()
			m.blurred = true
		}
	case "repeat":
		old := m.history[rapid.IntRange(0, len(m.history)-1).Draw(t, "which")]
		m.blurred = true
		_ = m.offer(t, old, old.data)
	case "truncate":
		_ = m.offer(t, r, r.data[:anywhere(t, r.data)])
	case "damage":
		// Only a root can show damage, and a table with duplicate keys has none.
		if bytes.Contains(r.data, []byte("_root=")) {
			m.blurred = true
			_ = m.offer(t, r, damage(t, r.data))
		}
	}
}

func (m *model[T]) ask(t *rapid.T, root string) reply[T] {
	data, commit, err := m.producer.Prepare(m.value, root)
	if err != nil {
		t.Fatalf("Prepare: %v", err)
	}
	if root == "" && kindOf(data) != "full" && kindOf(data) != "rootless" {
		t.Fatalf("no root was echoed, but the reply is\n%s", data)
	}
	m.history = append(m.history, reply[T]{data, commit, m.value})
	return m.history[len(m.history)-1]
}

func (m *model[T]) deliver(t *rapid.T, r reply[T]) {
	err := m.offer(t, r, r.data)
	if err != nil && m.stacked && m.blurred && m.session.Size() > 0 {
		m.session.Reset()
		r = m.ask(t, "")
		err = m.offer(t, r, r.data)
	}
	if err != nil {
		t.Fatalf("a sound reply was refused: %v\n%s", err, r.data)
	}
	r.commit()
	m.seen[kindOf(r.data)]++
	for outcome, sign := range map[string]string{"bare": "# previously", "patched": "\n## patched", "moved": "\n## moved", "set": "\n## set", "unset": "\nunset["} {
		if bytes.Contains(r.data, []byte(sign)) {
			m.seen[outcome]++
		}
	}
}

// offer applies what has become of a reply. The consumer must then hold the value of that reply,
// or report an error and hold what it did. Either is right unless the reply was sound.
func (m *model[T]) offer(t *rapid.T, r reply[T], data []byte) error {
	before := m.consumer.Root()
	got, err := m.consumer.Apply(data)
	if err == nil {
		if !agree(m.hashed, got, r.value) || !m.blurred && !agree(m.exact, got, r.value) {
			t.Fatalf("got  %s\nwant %s\nafter %q", m.exact(got), m.exact(r.value), data)
		}
		m.held = got
		return nil
	}
	m.seen["refused"]++
	if cause, ok := errors.AsType[*gcf.Error](err); !ok || cause.Code == "" || m.consumer.Root() != before {
		t.Fatalf("after the %T %v the root is %q, not %q", err, err, m.consumer.Root(), before)
	}
	if before != "" {
		if got, err := m.consumer.Apply([]byte(m.unchanged(before))); err != nil || !agree(m.exact, got, m.held) {
			t.Fatalf("the base is now %s (%v), not %s", m.exact(got), err, m.exact(m.held))
		}
	}
	return err
}

// agree describes only values that differ, since that costs more than an exchange.
func agree[T any](describe func(T) string, a, b T) bool {
	return reflect.DeepEqual(a, b) || describe(a) == describe(b)
}

// anywhere draws an offset without rapid's liking for small numbers, which would all hit the header.
func anywhere(t *rapid.T, data []byte) int {
	return int(rapid.Uint64().Draw(t, "at") * 0x9E3779B97F4A7C15 >> 33 % uint64(len(data)))
}

func damage(t *rapid.T, data []byte) []byte {
	data, at := slices.Clone(data), anywhere(t, data)
	start, end := bytes.LastIndexByte(data[:at], '\n')+1, at+bytes.IndexByte(data[at:], '\n')+1
	char := rapid.SampledFrom([]byte("019ax |\n#@\"-~^=\xff")).Draw(t, "byte")
	switch rapid.IntRange(0, 4).Draw(t, "how") {
	case 0:
		data[at] = char
		return data
	case 1:
		return slices.Insert(data, at, char)
	case 2:
		return slices.Delete(data, at, at+1)
	case 3:
		return slices.Delete(data, start, end)
	}
	return slices.Insert(data, end, slices.Clone(data[start:end])...)
}
