package mcptest

import (
	"context"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// caller makes one call at a time, and may have a task waiting.
type caller struct {
	*crowd
	random   *rand.Rand
	consumer *delta.Consumer[graph.Payload]
	version  int
	echo     *string // the crowd's token, or one of its own, so that several series are in use at once
	task     struct {
		id, tool string
		args     Args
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
	if c.chance(6) {
		a.Act = "oversize"
	}
	if c.chance(15) {
		a.Delay = c.random.IntN(int(time.Millisecond))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	arguments = c.arguments(tool, a, root)
	delete(arguments, "seen_token")
	if c.chance(95) && *c.echo != "" { // otherwise another series starts, with the same IDs
		arguments["seen_token"] = *c.echo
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
	soon := time.Duration(c.random.IntN(int(time.Millisecond)))
	switch c.random.IntN(16) {
	case 0:
		defer time.AfterFunc(soon, cancel).Stop()
	case 1:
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
		c.has(text, "exceeds")
		c.count("too large", true)
		return
	}
	h, err := gcf.Inspect([]byte(text))
	c.must(err)
	c.equal("has a token", h.SeenToken != "", true)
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
	if err != nil {
		c.Errorf("%s %+v: %v, in\n%s", tool, a, err, text)
		return
	}
	c.count("right", c.checkDrift(got, a, text))
	c.count("with references", strings.Contains(text, bare))
	c.count("deltas", h.Kind == gcf.KindDelta)
	c.count("cut", len(got.Symbols) < len(drifting(a.Version).Symbols))
	c.mu.Lock()
	defer c.mu.Unlock()
	*c.echo = h.SeenToken
}
