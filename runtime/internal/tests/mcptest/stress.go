package mcptest

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

var (
	stressCalls = flag.Int("stress.calls", 0, "calls on each transport; by default they share 10,000, or 1,500 under -short")
	stressSeed  = flag.Uint64("stress.seed", 1, "decides the calls, but not how they interleave")
)

const bare = "previously transmitted"

var driftTools = []string{"drift", "drift_cut", "drift_deltas"}

// crowd is several callers, who share a client, its receiver and its latest token.
type crowd struct {
	*reader

	mu       sync.Mutex // also guards the token
	counts   map[string]int
	meanings map[string]string // from a series and an ID to its first declaration
}

// caller makes one call at a time, and may have a task waiting.
type caller struct {
	*crowd
	random   *rand.Rand
	consumer *delta.Consumer[graph.Payload]
	version  int
	task     struct {
		id, tool string
		args     Args
	}
}

// stress makes calls that overlap, are cancelled, are refused for their size, lose their replies or run as
// tasks. A reference may be refused only where there are no tokens, and a value is never wrong.
func stress(s *scene, transports int) {
	calls := *stressCalls
	if calls == 0 {
		calls = 10000 / transports
		if testing.Short() {
			calls = 1500 / transports
		}
	}
	c := &crowd{reader: s.connect(""), counts: map[string]int{}, meanings: map[string]string{}}
	defer c.close()
	callers := make([]*caller, 6)
	for i := range callers {
		callers[i] = &caller{crowd: c, random: rand.New(rand.NewPCG(*stressSeed, uint64(i))), consumer: delta.NewConsumer[graph.Payload]()}
		callers[i].consumer.UseReceiver(c.receiver)
	}
	// A connection's session learns nothing while calls overlap, so each caller in turn is alone for a while.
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

func (c *caller) chance(percent int) bool { return c.random.IntN(100) < percent }

// next chooses a call.
func (c *caller) next() (tool string, a Args, arguments map[string]any) {
	c.version += c.random.IntN(3)
	if c.chance(5) {
		c.version = c.random.IntN(1000)
	}
	tool, a = driftTools[c.random.IntN(len(driftTools))], Args{Version: c.version}
	if c.task.id != "" && c.task.tool == "drift_deltas" {
		tool = "drift" // the consumer has to keep the base of that task
	}
	root := ""
	switch tool {
	case "drift_cut":
		a.Budget = 40 + c.random.IntN(120)
	case "drift_deltas":
		root = c.consumer.Root()
	}
	switch {
	case c.chance(6):
		a.Act = "oversize"
	case c.chance(2):
		a.Act = "fresh"
	}
	if c.chance(15) {
		a.Delay = c.random.IntN(int(time.Millisecond))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	arguments = c.arguments(tool, a, root)
	if c.chance(2) {
		delete(arguments, "seen_token") // which starts another series, while replies of this one are on their way
	}
	return tool, a, arguments
}

func (c *caller) step() {
	if c.task.id != "" && c.chance(25) {
		c.endTask()
	}
	c.count("calls", true)
	tool, a, arguments := c.next()
	if c.Tasks && c.task.id == "" && c.chance(10) {
		id, err := c.client.(TaskClient).StartTask(c.ctx, tool, arguments)
		c.must(err)
		c.task.id, c.task.tool, c.task.args = id, tool, a
		return
	}
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	switch soon := time.Duration(c.random.IntN(int(time.Millisecond))); {
	case c.chance(6):
		defer time.AfterFunc(soon, cancel).Stop()
	case c.chance(6):
		ctx, cancel = context.WithTimeout(ctx, soon)
		defer cancel()
	}
	drop := c.chance(4)
	result, err := c.client.Call(ctx, tool, arguments)
	switch {
	case err == nil:
		c.receive(tool, a, result, drop)
	case ctx.Err() != nil:
		c.count("cancelled", true)
	default:
		c.must(err)
	}
}

func (c *caller) endTask() {
	task := c.task
	c.task.id = ""
	if c.chance(40) {
		c.count("tasks left", true)
		return
	}
	result, err := c.client.(TaskClient).TaskResult(c.ctx, task.id)
	c.must(err)
	c.count("tasks fetched", true)
	c.receive(task.tool, task.args, result, false)
}

func (c *caller) receive(tool string, a Args, result Result, drop bool) {
	text := strings.Join(result.Texts, "")
	if result.IsError || a.Act == "oversize" {
		c.has(text, "exceeds", true)
		c.count("too large", true)
		return
	}
	h, err := gcf.Inspect([]byte(text))
	c.must(err)
	c.equal("has a token", h.Token != "", c.Tokens)
	c.noteMeanings(h, text)
	if drop {
		c.count("dropped", true)
		return
	}
	var got graph.Payload
	if tool == "drift_deltas" {
		got, err = c.consumer.Apply([]byte(text))
	} else {
		err = c.receiver.Unmarshal([]byte(text), &got)
	}
	switch failure, _ := errors.AsType[*gcf.Error](err); {
	case err == nil:
		c.count("right", c.checkDrift(got, a, text))
		c.count("with references", strings.Contains(text, bare))
		c.count("deltas", h.Kind == gcf.KindDelta)
		c.count("cut", len(got.Symbols) < len(drifting(a.Version).Symbols))
		c.mu.Lock()
		defer c.mu.Unlock()
		c.token = h.Token
	case !c.Tokens && failure != nil && failure.Code == "unknown_reference":
		c.count("refused references", true)
		_, err = c.client.Call(c.ctx, "state", map[string]any{"act": "reset"})
		c.must(err)
	default:
		c.Errorf("%s %+v: %v, in\n%s", tool, a, err, text)
	}
}

var declaration = regexp.MustCompile(`(?m)^(@\d+) (\S+ \S+ \S+ \S+)`)

// noteMeanings checks, without a Receiver, that an ID is only ever declared in one way.
func (c *crowd) noteMeanings(h gcf.Header, text string) {
	if h.Kind == gcf.KindDelta {
		return // it numbers its own lines from 0, and nothing refers to them
	}
	series, _, _ := strings.Cut(h.Token, "-")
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
