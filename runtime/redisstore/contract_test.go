package redisstore_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/redisstore"
)

// patient keeps a busy machine from failing the tests that are not about time.
var patient = redisstore.Timeout(20 * time.Second)

func connect(t *testing.T, server *testenv.RedisServer) *redis.Client {
	client := redis.NewClient(&redis.Options{Addr: server.Addr})
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// absent stands for no value in the arguments of a scope's methods.
const absent = "(absent)"

// scope checks the calls to one scope of a store.
type scope struct {
	t     *testing.T
	store delta.Store
	name  string
}

func (s scope) swap(name, old, value string, want bool) {
	s.t.Helper()
	expected := []byte(old)
	if old == absent {
		expected = nil
	}
	if got, err := s.store.Swap(s.t.Context(), s.name, name, expected, []byte(value)); got != want || err != nil {
		s.t.Fatalf("swapping %q in %q from %.20q to %.20q: got %v, %v; want %v", name, s.name, old, value, got, err, want)
	}
}

func (s scope) put(name, value string) {
	s.t.Helper()
	s.swap(name, absent, value, true)
}

func (s scope) has(name, want string) {
	s.t.Helper()
	value, err := s.store.Get(s.t.Context(), s.name, name)
	if value == nil && errors.Is(err, delta.ErrNotStored) {
		value, err = []byte(absent), nil
	}
	if value == nil || string(value) != want || err != nil {
		s.t.Fatalf("%q in %q: got %.20q, %v; want %.20q", name, s.name, value, err, want)
	}
}

func TestContract(t *testing.T) {
	t.Parallel()
	for kind, open := range map[string]func(*testing.T) delta.Store{
		"memory":  func(*testing.T) delta.Store { return delta.NewMemoryStore() },
		"redis":   func(t *testing.T) delta.Store { return redisstore.New(connect(t, testenv.Redis(t)), patient) },
		"cluster": func(t *testing.T) delta.Store { return redisstore.New(cluster(t), patient) },
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			store := open(t)
			t.Run("swap", func(t *testing.T) { checkSwap(scope{t, store, "swap"}) })
			t.Run("scopes", func(t *testing.T) { checkScopes(t, store) })
			t.Run("parallel", func(t *testing.T) { checkParallelSwaps(scope{t, store, "parallel"}) })
		})
	}
}

// cluster has one node, which refuses keys of different slots in one call as a larger one does.
func cluster(t *testing.T) *redis.ClusterClient {
	server := testenv.Redis(t, "--cluster-enabled", "yes", "--cluster-port", testenv.FreePort(t), "--cluster-announce-ip", "127.0.0.1")
	node := connect(t, server)
	must(t, node.Do(t.Context(), "CLUSTER", "ADDSLOTSRANGE", 0, 16383).Err())
	eventually(t, "the cluster is up", func() bool { return strings.Contains(node.ClusterInfo(t.Context()).Val(), "cluster_state:ok") })
	client := redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{server.Addr}})
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func checkSwap(s scope) {
	s.swap("x", "", "a", false)
	s.swap("x", "a", "a", false)
	s.has("x", absent)
	old := absent
	for _, value := range []string{"a", "b", "", "\x00\xff\r\n", strings.Repeat("long", 1<<18), "a"} {
		s.swap("x", old, value, true)
		s.swap("x", old, value, false)
		s.swap("x", absent, "other", false)
		s.swap("x", value, value, true)
		s.has("x", value)
		old = value
	}
}

func checkScopes(t *testing.T, store delta.Store) {
	words := []string{"", "a", "aa", "a:", ":a", "a#", "bytes", "{a}", "{}", "*", "\x00", "\xff", "\xfe"}
	for _, owner := range words {
		for _, name := range words {
			scope{t, store, owner}.put(name, fmt.Sprintf("%q %q", owner, name))
		}
	}
	for _, owner := range words {
		for _, name := range words {
			scope{t, store, owner}.has(name, fmt.Sprintf("%q %q", owner, name))
		}
		must(t, store.Forget(t.Context(), owner))
		for _, name := range words {
			scope{t, store, owner}.has(name, absent)
		}
	}
	must(t, store.Forget(t.Context(), "never used"))
}

func checkParallelSwaps(s scope) {
	s.put("count", "0")
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			for added := 0; added < 20; {
				old, readErr := s.store.Get(s.t.Context(), s.name, "count")
				n, _ := strconv.Atoi(string(old))
				swapped, err := s.store.Swap(s.t.Context(), s.name, "count", old, []byte(strconv.Itoa(n+1)))
				if err := errors.Join(readErr, err); err != nil {
					s.t.Error(err)
					return
				}
				if swapped {
					added++
				}
			}
		})
	}
	all.Wait()
	s.has("count", "160")
}
