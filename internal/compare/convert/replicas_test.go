package convert

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func init() { logging.Disable() } // go-redis would print each dial that fails

func onClusters(t *testing.T, check func(*testing.T, *cluster)) {
	for name, kit := range map[string]sdk{"go-sdk": goSDK, "mcp-go": mcpGo} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check(t, newCluster(t, kit))
		})
	}
}

// usesState reports whether each replica in turn goes on from the other's answers.
func (v *visitor) usesState() bool {
	v.t.Helper()
	onBoth := func(ask func() bool) bool {
		ask() // there may be no state yet
		first := ask()
		return ask() && first
	}
	deltas, references := onBoth(v.jobs), onBoth(v.callers)
	pages, whole := v.finish(*v.export())
	return deltas && references && pages >= 2 && whole
}

// eventually is for go-redis, which takes a while to dial again after an outage.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done() && !t.Failed(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Errorf("waited in vain until %s", what)
		}
	}
}

func TestReplicasSendDeltasReferencesAndPages(t *testing.T) {
	onClusters(t, func(t *testing.T, c *cluster) {
		for _, user := range []string{"ann", ""} {
			v := c.visit(t, user, "builds")
			if v.jobs() || v.callers() {
				t.Errorf("user %q: a first answer is not full", user)
			}
			if !v.usesState() {
				t.Errorf("user %q: got no deltas, no references or not all pages", user)
			}
			before := [2]int64{c.exports[0].Load(), c.exports[1].Load()}
			for _, e := range []*export{v.export(), v.export()} {
				if pages, whole := v.finish(*e); pages < 2 || !whole {
					t.Errorf("user %q: got %d more pages, and whole is %v", user, pages, whole)
				}
			}
			for i := range before {
				if runs := c.exports[i].Load() - before[i]; runs != 1 {
					t.Errorf("user %q: replica %d ran the handler %d times, want once for its one answer", user, i, runs)
				}
			}
		}
		if n := c.reported.Load(); n != 0 {
			t.Errorf("the hook was called %d times", n)
		}
	})
}

func TestReplicasKeepCallersApart(t *testing.T) {
	onClusters(t, func(t *testing.T, c *cluster) {
		for _, users := range [][2]string{{"ann", "bob"}, {"ann", ""}, {"", "bob"}, {"", ""}} {
			owner, other := c.visit(t, users[0], "builds"), c.visit(t, users[1], "builds")
			owner.jobs()
			owner.callers()
			e := owner.export()
			other.Version = 10
			other.jobs()
			other.callers()
			other.query = owner.query
			jobsTokens, callersToken, stolen := []string{"", other.jobsToken, owner.jobsToken}, owner.callersToken, *e
			if users[0] == users[1] {
				// Between anonymous callers, tokens and handles are the secret. A root is none.
				jobsTokens, callersToken = jobsTokens[:2], miscopied(callersToken)
				stolen.handle = miscopied(stolen.handle)
			}
			for _, token := range jobsTokens {
				if text, h := other.ask("jobs", owner.consumer.Root(), token); h.Kind != gcf.KindFull {
					t.Errorf("%q: another's root gave\n%s", users, text)
				}
			}
			for range 2 { // once on each replica
				if text, _ := other.ask("callers", "", callersToken); strings.Contains(text, "previously transmitted") {
					t.Errorf("%q: another's token gave\n%s", users, text)
				}
			}
			for range 2 {
				if pages, _ := other.finish(stolen); pages != 0 {
					t.Errorf("%q: another's handle gave %d pages", users, pages)
				}
			}
			if _, whole := owner.finish(*e); !whole || !owner.jobs() || !owner.callers() {
				t.Errorf("%q: the owner's state is gone", users)
			}
		}
	})
}

// miscopied changes one character in the random part of a token or a handle.
func miscopied(secret string) string {
	if secret[5] == 'A' {
		return secret[:5] + "B" + secret[6:]
	}
	return secret[:5] + "A" + secret[6:]
}

func TestReplicasAnswerInFullWhenRedisFails(t *testing.T) {
	onClusters(t, func(t *testing.T, c *cluster) {
		admin := redis.NewClient(&redis.Options{Addr: c.redis.Addr})
		t.Cleanup(func() { _ = admin.Close() })
		visitors := []*visitor{c.visit(t, "ann", "builds"), c.visit(t, "", "backups")}
		var exports [2]*export
		prepare := func() {
			for i, v := range visitors {
				eventually(t, "state is used", v.usesState)
				exports[i] = v.export()
			}
		}
		prepare()
		for _, outage := range []struct {
			name       string
			begin, end func()
			keeps      bool // what is written meanwhile
		}{
			{"flushed", func() { must(t, admin.FlushAll(t.Context()).Err()) }, func() {}, true},
			{"paused", c.redis.Pause, c.redis.Resume, false},
			{"killed", c.redis.Kill, c.redis.Restart, false},
		} {
			c.hasty.Store(!outage.keeps)
			outage.begin()
			for i, v := range visitors {
				runs := c.exports[0].Load() + c.exports[1].Load()
				for what, got := range map[string]func() bool{
					"a delta":     v.jobs,
					"a reference": v.callers,
					"a page":      func() bool { pages, _ := v.finish(*exports[i]); return pages > 0 },
				} {
					before := c.reported.Load()
					if got := got(); got || c.reported.Load() == before {
						t.Errorf("%s, %s: got %s: %v, with %d calls of the hook", outage.name, v.Topic, what, got, c.reported.Load()-before)
					}
				}
				if c.exports[0].Load()+c.exports[1].Load() != runs {
					t.Errorf("%s, %s: the handler ran for a lost page", outage.name, v.Topic)
				}
				before := c.reported.Load()
				if e := v.export(); (e.handle != "") != outage.keeps || (c.reported.Load() == before) != outage.keeps {
					t.Errorf("%s, %s: a first page has the handle %q, with %d calls of the hook", outage.name, v.Topic, e.handle, c.reported.Load()-before)
				}
			}
			outage.end()
			c.hasty.Store(false)
			prepare()
		}
	})
}

func TestKillingRedisMidwayGivesNoWrongAnswer(t *testing.T) {
	onClusters(t, func(t *testing.T, c *cluster) {
		var all sync.WaitGroup
		var stop atomic.Bool
		defer all.Wait()
		defer stop.Store(true)
		var withState, without [4]atomic.Int64
		for i, user := range []string{"ann", "bob", "", ""} {
			v := c.visit(t, user, []string{"builds", "backups", "mails", "reports"}[i])
			all.Go(func() {
				for !stop.Load() && !t.Failed() {
					if v.usesState() {
						withState[i].Add(1)
					} else {
						without[i].Add(1)
					}
				}
			})
		}
		await := func(what string, rounds *[4]atomic.Int64) {
			for i := range rounds {
				before := rounds[i].Load()
				eventually(t, what, func() bool { return rounds[i].Load() > before })
			}
		}
		await("state is used", &withState)
		c.hasty.Store(true)
		c.redis.Kill()
		await("answers come without state", &without)
		c.redis.Restart()
		c.hasty.Store(false)
		await("state is used again", &withState)
	})
}
