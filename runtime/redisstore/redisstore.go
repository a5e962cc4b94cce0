// Package redisstore is a [delta.Store] on Redis, through which the replicas of a server share the
// bases of deltas, and MCP sessions and pages. It works on one server, with Sentinel and on a cluster.
//
// Readers without a scope all share the empty one, with its limit. In a cluster, a scope is on one
// node. Every key has a TTL, and a version of its layout, so releases with different layouts can
// share a Redis and do not see each other's values.
//
// A delta takes three operations, and stops at the first that fails. At most 256 operations of a store
// are with the client at once, those that have timed out included. Others wait, within their timeout.
package redisstore

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/gcfgen/gcfgen/runtime/delta"
)

// version is in every key. Replicas of different releases share a Redis, so it must change whenever
// the layout that scripts.go describes does.
const version = "v1"

// maxCalls bounds the calls that are with the client at once, those that have timed out included.
const maxCalls = 256

type store struct {
	settings
	client redis.UniversalClient
	calls  chan struct{} // has an element for each call that is with the client
}

// New returns a store that uses client, which stays the caller's to close. It does not connect, so a
// server can start while Redis is down. It panics if client is nil or an option is out of range.
func New(client redis.UniversalClient, opts ...Option) delta.Store {
	if client == nil {
		panic("redisstore: New needs a client")
	}
	return &store{settings: settingsOf(opts), client: client, calls: make(chan struct{}, maxCalls)}
}

func (s *store) Get(ctx context.Context, scope, name string) ([]byte, error) {
	reply, err := s.run(ctx, getScript, scope, name)
	if value, ok := reply.(string); ok {
		return []byte(value), nil
	}
	if err == nil || errors.Is(err, redis.Nil) {
		return nil, delta.ErrNotStored
	}
	return nil, fmt.Errorf("redisstore: reading a value: %w", err)
}

func (s *store) Swap(ctx context.Context, scope, name string, old, value []byte) (bool, error) {
	if most := min(s.valueBytes, s.scopeBytes-overhead); len(value) > most {
		return false, fmt.Errorf("redisstore: a value of %d bytes is over the limit of %d, which redisstore.MaxValueBytes and redisstore.MaxScopeBytes set", len(value), most)
	}
	expected := ""
	if old != nil {
		expected = digest(old)
	}
	reply, err := s.run(ctx, swapScript, scope, name, expected, digest(value), value, s.scopeBytes, 2*s.timeout.Milliseconds())
	if err != nil {
		return false, fmt.Errorf("redisstore: writing a value: %w", err)
	}
	return reply == int64(1), nil
}

func (s *store) Forget(ctx context.Context, scope string) error {
	if _, err := s.run(ctx, forgetScript, scope, ""); err != nil {
		return fmt.Errorf("redisstore: forgetting a scope: %w", err)
	}
	return nil
}

// run gives a script the keys of a scope and a new marker, and the arguments of the prelude before its own.
//
// It returns within the timeout. By default go-redis ignores a context once it waits for a reply, so
// the call is made on another goroutine, which may stay behind until the client gives up.
func (s *store) run(ctx context.Context, script *redis.Script, scope, name string, own ...any) (any, error) {
	// The braces put the keys in one slot of a cluster. A name is hidden differently in each scope.
	start := s.prefix + version + ":{" + digest([]byte(scope)) + "}:"
	keys, args := []string{start + "values", start + "uses", start + rand.Text()}, []any{digest([]byte(start + name)), s.expiry.Milliseconds(), overhead}
	limited, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	deadline, _ := limited.Deadline()
	done := make(chan *redis.Cmd, 1)
	select {
	case s.calls <- struct{}{}:
		go func() {
			defer func() { <-s.calls }()
			done <- script.Run(limited, s.client, keys, append(args, own...)...)
		}()
	case <-limited.Done():
	}
	select {
	case cmd := <-done:
		// A reply after the deadline may be to a retry that came too late for its marker.
		if time.Now().Before(deadline) {
			return cmd.Result()
		}
		<-limited.Done()
	case <-limited.Done():
	}
	return nil, cmp.Or(ctx.Err(), fmt.Errorf("no answer within %v, which redisstore.Timeout sets: %w", s.timeout, context.DeadlineExceeded))
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
