package mcptest

import (
	"runtime"
	"sync"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
)

func noIdentity(s *scene) {
	a, b, f := s.connect(""), s.connect(""), newFollower()
	defer a.close()
	defer b.close()
	f.ask(a, "refs", 1, "full")
	f.ask(a, "refs", 2, "delta")
	f.ask(b, "refs", 3, "full") // the root is not enough
	f.ask(b, "refs", 4, "delta")
	f.ask(a, "refs", 5, "full")
}

func principals(s *scene) {
	f := newFollower()
	for version, step := range []struct{ user, want string }{
		{"first", "full"},
		{"first", "delta"},
		{"second", "full"},
		{"second", "delta"},
		{"", "full"},
	} {
		r := s.connect(step.user)
		f.ask(r, "refs", version, step.want)
		r.graph(Args{N: 5}, 0) // a principal may have several conversations
		r.close()
	}
}

func twoClients(s *scene) {
	users := [2]string{}
	if s.Stateless {
		users = [2]string{"first", "second"}
	}
	a, b := s.connect(users[0]), s.connect(users[1])
	defer a.close()
	defer b.close()

	f := newFollower()
	f.ask(a, "refs", 100, "full")
	f.ask(b, "refs", 101, "full") // with the root that a was given
	a.graph(Args{N: 2}, 0)
	b.graph(Args{N: 2}, 0)

	var both sync.WaitGroup
	for i, r := range []*reader{a, b} {
		both.Go(func() {
			f := newFollower()
			f.ask(r, "refs", 0, "full")
			for step := range 10 {
				growth := 1 + 2*i
				r.graph(Args{N: 2 + (step+1)*growth}, 2+step*growth)
				f.ask(r, "refs", 1+step+20*i, "delta")
			}
		})
	}
	both.Wait()
}

func reconnect(s *scene) {
	f := newFollower()
	for version := range 2 {
		r := s.connect("")
		f.ask(r, "refs", version, "full")
		r.graph(Args{N: 5}, 0)
		r.graph(Args{N: 5}, 5)
		r.close()
	}
}

func shortConnections(s *scene) {
	visit := func(n int) {
		for i := 0; i < n && !s.Failed(); i++ {
			r := s.connect("")
			s.has(r.text("stacked", Args{N: 40, Version: i}, ""), "pack_root")
			r.close()
		}
	}
	visit(10)
	heap, goroutines := liveHeap(), runtime.NumGoroutine()
	n := 1000
	if !testenv.Long() {
		n = 100
	}
	visit(n)
	// A connection's base alone takes over 5 kB. What does stay is the SDK's note of an ended session.
	s.eventually(func() bool { return liveHeap()-heap < 1000*1000 })
	s.eventually(func() bool { return runtime.NumGoroutine() <= goroutines+10 })
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // the first only ages the contents of pools
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}
