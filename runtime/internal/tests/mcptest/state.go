package mcptest

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// follower reads the deltas of the table tools.
type follower struct{ *delta.Consumer[*Table] }

func newFollower() follower { return follower{delta.NewConsumer[*Table]()} }

// ask checks that a version of the table arrives, and in which form: "full", "delta" or "unchanged".
func (f follower) ask(r *reader, tool string, version int, want string) {
	r.Helper()
	a := Args{N: 40, Version: version}
	text := r.text(tool, a, f.Root())
	got, err := f.Apply([]byte(text))
	r.must(err)
	r.equal("table", got, TableOf(a))
	form := "full"
	for _, flag := range []string{"delta", "unchanged"} {
		if strings.Contains(text, flag+"=true") {
			form = flag
		}
	}
	r.equal("form", form, want)
}

func deltas(s *scene) {
	r, f := s.connect(""), newFollower()
	defer r.close()
	f.ask(r, "refs", 1, "full")
	f.ask(r, "refs", 1, "unchanged")
	f.ask(r, "refs", 2, "delta")
	f.ask(r, "other_refs", 3, "full")
	s.has(r.text("refs", Args{N: 40}, "sha256:unknown"), "## rows [40]")

	consumer := delta.NewConsumer[graph.Payload]()
	consumer.UseReceiver(r.receiver)
	r.graph(Args{N: 30}, 0)
	for _, step := range []struct {
		n    int
		want string
	}{{40, "previously transmitted"}, {41, "delta=true"}, {41, "unchanged=true"}} {
		text := r.text("stacked", Args{N: step.n}, consumer.Root())
		s.has(text, step.want)
		got, err := consumer.Apply([]byte(text))
		s.must(err)
		s.equal("symbols", got.Symbols, graphOf(Args{N: step.n}).Symbols)
	}
}

func session(s *scene) {
	r := s.connect("")
	defer r.close()
	r.graph(Args{N: 3}, 0)
	r.graph(Args{N: 5}, 3)
	r.graph(Args{N: 5, Version: 1}, 4)
	r.token = ""
	r.receiver = graph.NewReceiver()
	r.graph(Args{N: 5, Version: 1}, 0)
	r.graph(Args{N: 5, Version: 1}, 5)
	s.has(r.graph(Args{N: 5, Version: 1}, 5), "seen_token")
}

// branches has replies that are lost, and others that are read in another order than they were sent in.
func branches(s *scene) {
	r := s.connect("")
	defer r.close()
	r.graph(Args{N: 3}, 0)
	start := r.token
	from := func(token string, a Args) (text, next string) {
		r.token = token
		return r.text("context", a, ""), r.token
	}
	from(start, Args{N: 9, Version: 7}) // lost
	first, second := Args{N: 5, Version: 1}, Args{N: 6, Version: 2}
	early, afterEarly := from(start, first)
	late, _ := from(start, second)
	r.read(late, second, 2)
	r.read(early, first, 2)
	r.token = afterEarly
	r.graph(Args{N: 9, Version: 1}, 4)

	series, _, _ := strings.Cut(start, "-")
	for _, unknown := range []string{"", "junk", series, series + "-2222", "AAAAAAAAAAAAAA-AAAA"} {
		r.token = unknown
		r.graph(second, 0)
		r.graph(second, 6)
	}
	r.token = start
	r.graph(Args{N: 3}, 2)
}

func unsent(s *scene) {
	r := s.connect("")
	defer r.close()
	r.graph(Args{N: 2}, 0)
	r.failure("context", Args{N: 5, Act: "fail"})
	r.failure("context", Args{N: 5, Act: "own error"})
	r.failure("context", Args{N: 5, Budget: 1})
	s.has(r.text("context", Args{N: 5, Act: "unencodable"}, ""), `{"tool":"context"`)
	r.graph(Args{N: 5}, 2)
}
