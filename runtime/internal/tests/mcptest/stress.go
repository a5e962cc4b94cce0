package mcptest

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

var (
	stressCalls = flag.Int("stress.calls", 0, "calls on each transport; by default they share 10,000 in the long form, and 600 otherwise")
	stressSeed  = flag.Uint64("stress.seed", 1, "decides the calls, but not how they interleave")
)

const bare = "previously transmitted"

var driftTools = []string{"drift", "drift_cut", "drift_deltas"}

// crowd is several callers, who share a client and its receiver.
type crowd struct {
	*reader

	mu       sync.Mutex // also guards the tokens
	counts   map[string]int
	meanings map[string]string // from a series and an ID to its first declaration
}

// stress makes calls that overlap, are cancelled, are refused for their size, lose their replies or run as
// tasks. No reference is refused, and a value is never wrong.
func stress(s *scene, transports int) {
	calls := *stressCalls
	if calls == 0 {
		calls = testenv.Size(600, 10000) / transports
	}
	c := &crowd{reader: s.connect(""), counts: map[string]int{}, meanings: map[string]string{}}
	defer c.close()
	callers := make([]*caller, 6)
	for i := range callers {
		callers[i] = &caller{crowd: c, random: rand.New(rand.NewPCG(*stressSeed, uint64(i))), consumer: delta.NewConsumer[graph.Payload]()}
		callers[i].consumer.UseReceiver(c.receiver)
		callers[i].echo = []*string{&c.token, new(string)}[i%2]
	}
	// Each caller in turn is alone for a while, which makes long chains of tokens.
	for round, left := 0, calls; left > 0 && !s.Failed(); round++ {
		active, each := callers, 8
		if round%2 == 0 {
			active, each = callers[round/2%len(callers):][:1], 32
		}
		var all sync.WaitGroup
		for _, one := range active {
			n := min(each, left)
			left -= n
			all.Go(func() {
				for range n {
					one.step()
				}
			})
		}
		all.Wait()
	}
	s.Logf("%v", c.counts)
	if s.Failed() {
		return
	}
	for what, least := range map[string]int{"right": calls / 2, "with references": calls / 20, "deltas": calls / 100, "cut": 1, "cancelled": 1, "dropped": 1, "too large": 1} {
		if c.counts[what] < least {
			s.Errorf("%s: %d of %d calls, want at least %d", what, c.counts[what], calls, least)
		}
	}
	if s.Tasks && (c.counts["tasks fetched"] == 0 || c.counts["tasks left"] == 0) {
		s.Error("want both tasks that are fetched and tasks that are not")
	}
}

func (c *crowd) count(what string, happened bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if happened {
		c.counts[what]++
	}
}

var declaration = regexp.MustCompile(`(?m)^(@\d+) (\S+ \S+ \S+ \S+)`)

// noteMeanings checks, without a Receiver, that an ID is only ever declared in one way.
func (c *crowd) noteMeanings(h gcf.Header, text string) {
	series, _, _ := strings.Cut(h.SeenToken, "-")
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, parts := range declaration.FindAllStringSubmatch(text, -1) {
		id, meaning := series+parts[1], parts[2]
		if first, known := c.meanings[id]; !known {
			c.meanings[id] = meaning
		} else if first != meaning {
			c.Errorf("%s was %s, and has another meaning in\n%s", id, first, text)
			return
		}
	}
}
