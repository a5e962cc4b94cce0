package redisstore_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/redisstore"
)

// replicas are two producers, each with its own client, that answer one reader in turn.
type replicas struct {
	t         *testing.T
	producers [2]*delta.Producer[[]Job]
	consumer  *delta.Consumer[[]Job]
	turn      int
	reported  error
}

func newReplicas(t *testing.T, server *testenv.RedisServer, opts ...redisstore.Option) *replicas {
	r := &replicas{t: t, consumer: delta.NewConsumer[[]Job]()}
	hook := func(_ context.Context, err error) { r.reported = errors.Join(r.reported, err) }
	for i := range r.producers {
		r.producers[i] = delta.NewProducer[[]Job](delta.UseStore(redisstore.New(connect(t, server), opts...), hook), delta.ReanchorEvery(0))
	}
	return r
}

// ask changes a job, checks that the reader ends with the right value, and reports whether it got a delta.
func (r *replicas) ask(user string) bool {
	r.t.Helper()
	r.turn++
	r.reported = nil
	jobs := make([]Job, 100)
	for i := range jobs {
		jobs[i] = Job{i, "waiting"}
	}
	jobs[0].State = fmt.Sprint("attempt ", r.turn)
	reply, err := r.producers[r.turn%2].For(user).WithContext(r.t.Context()).Respond(jobs, r.consumer.Root())
	must(r.t, err)
	if got, err := r.consumer.Apply(reply); err != nil || !slices.Equal(got, jobs) {
		r.t.Fatalf("got %v, %v from\n%s", got, err, reply)
	}
	return bytes.Contains(reply, []byte("delta=true"))
}

func TestReplicasContinueEachOther(t *testing.T) {
	r := newReplicas(t, testenv.Redis(t), patient)
	for i := range 6 {
		if isDelta := r.ask("ann"); isDelta != (i > 0) || r.reported != nil {
			t.Fatalf("answer %d: delta is %v, and the hook got %v", i, isDelta, r.reported)
		}
	}
	if r.ask("bob") || !errors.Is(r.reported, delta.ErrNotStored) {
		t.Errorf("another user got a delta from ann's root, or the hook got %v", r.reported)
	}
}

func TestFailureGivesAFullPayload(t *testing.T) {
	t.Parallel()
	for kind, cause := range map[string]string{"paused": "redisstore.Timeout", "full": "OOM", "flushed": "not in the store", "dead": "redisstore: "} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			server := testenv.Redis(t, "--maxmemory-policy", "noeviction")
			admin, r := connect(t, server), newReplicas(t, server)
			works := func() bool { return r.ask("ann") && r.reported == nil }
			eventually(t, "deltas start", works)
			mend := func() {}
			switch kind {
			case "paused":
				server.Pause()
				mend = server.Resume
			case "full":
				must(t, admin.ConfigSet(t.Context(), "maxmemory", "1").Err())
				mend = func() { must(t, admin.ConfigSet(t.Context(), "maxmemory", "0").Err()) }
			case "flushed":
				must(t, errors.Join(admin.FlushAll(t.Context()).Err(), admin.ScriptFlush(t.Context()).Err()))
			case "dead":
				server.Kill()
				mend = server.Restart
			}
			if r.ask("ann") || !strings.Contains(fmt.Sprint(r.reported), cause) {
				t.Errorf("got a delta, or the hook got %v; want %q", r.reported, cause)
			}
			if root := r.consumer.Root(); (root != "") != (kind == "flushed") {
				t.Errorf("the root is %q; want one only if its base was stored", root)
			}
			mend()
			eventually(t, "deltas resume", works)
		})
	}
}

func TestFullRedisIsStillRead(t *testing.T) {
	client := connect(t, testenv.Redis(t))
	s := scope{t, redisstore.New(client, patient), ""}
	s.put("x", "old")
	must(t, client.ConfigSet(t.Context(), "maxmemory", "1").Err())
	if swapped, err := s.store.Swap(t.Context(), "", "x", []byte("old"), []byte("new")); swapped || err == nil {
		t.Errorf("got %v, %v", swapped, err)
	}
	s.has("x", "old")
}

// This client would wait for ever, on as many connections as it is asked for.
func TestCallsToAHungServerEndAndDoNotPileUp(t *testing.T) {
	server := testenv.Redis(t)
	client := redis.NewClient(&redis.Options{Addr: server.Addr, ReadTimeout: -1, PoolSize: 1000})
	t.Cleanup(func() { _ = client.Close() })
	var waiting atomic.Int32
	client.AddHook(around(func(send func() error, cmd redis.Cmder) error {
		if cmd.Name() == "evalsha" {
			waiting.Add(1)
			defer waiting.Add(-1)
		}
		return send()
	}))
	store := redisstore.New(client, redisstore.Timeout(200*time.Millisecond))
	server.Pause()
	var all sync.WaitGroup
	for range 600 {
		all.Go(func() {
			if _, err := store.Get(t.Context(), "", "x"); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %v", err)
			}
		})
	}
	all.Wait()
	if n := waiting.Load(); n == 0 || n > 256 {
		t.Errorf("%d calls are left with the client, want 1 to 256", n)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := store.Forget(ctx, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call got %v", err)
	}
	server.Resume()
	eventually(t, "the calls end", func() bool { return waiting.Load() == 0 && store.Forget(t.Context(), "") == nil })
}
