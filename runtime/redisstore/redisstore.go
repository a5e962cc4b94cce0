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
	at := s.keyPrefixOf(scope)
	value, err := s.run(ctx, getScript, at.keys(), at.field(name), s.expiry.Milliseconds(), overhead).Text()
	switch {
	case errors.Is(err, redis.Nil):
		return nil, delta.ErrNotStored
	case err != nil:
		return nil, fmt.Errorf("redisstore: reading a value: %w", err)
	}
	return []byte(value), nil
}

func (s *store) Swap(ctx context.Context, scope, name string, old, value []byte) (bool, error) {
	if err := s.checkSize(len(value)); err != nil {
		return false, err
	}
	expected := ""
	if old != nil {
		expected = digest(old)
	}
	at := s.keyPrefixOf(scope)
	marker := string(at) + rand.Text()
	swapped, err := s.run(ctx, swapScript, append(at.keys(), marker), at.field(name), s.expiry.Milliseconds(), overhead,
		expected, digest(value), value, s.scopeBytes, 2*s.timeout.Milliseconds()).Bool()
	if err != nil {
		return false, fmt.Errorf("redisstore: writing a value: %w", err)
	}
	return swapped, nil
}

func (s *store) Forget(ctx context.Context, scope string) error {
	if err := s.run(ctx, forgetScript, s.keyPrefixOf(scope).keys()).Err(); err != nil {
		return fmt.Errorf("redisstore: forgetting a scope: %w", err)
	}
	return nil
}

func (s *store) checkSize(n int) error {
	switch {
	case n > s.valueBytes:
		return fmt.Errorf("redisstore: a value of %d bytes is over the limit of %d; redisstore.MaxValueBytes sets it", n, s.valueBytes)
	case n+overhead > s.scopeBytes:
		return fmt.Errorf("redisstore: a value of %d bytes cannot fit in a scope of %d; redisstore.MaxScopeBytes sets that size", n, s.scopeBytes)
	}
	return nil
}

// run returns within the timeout. By default go-redis ignores a context once it waits for a reply, so
// the call is made on another goroutine, which may stay behind until the client gives up.
func (s *store) run(ctx context.Context, script *redis.Script, keys []string, args ...any) *redis.Cmd {
	limited, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	deadline, _ := limited.Deadline()
	done := make(chan *redis.Cmd, 1)
	select {
	case s.calls <- struct{}{}:
		go func() {
			defer func() { <-s.calls }()
			done <- script.Run(limited, s.client, keys, args...)
		}()
	case <-limited.Done():
	}
	select {
	case cmd := <-done:
		// A reply after the deadline may be to a retry that came too late for its marker.
		if time.Now().Before(deadline) {
			return cmd
		}
		<-limited.Done()
	case <-limited.Done():
	}
	if err := ctx.Err(); err != nil {
		return redis.NewCmdResult(nil, err)
	}
	return redis.NewCmdResult(nil, fmt.Errorf("no answer within %v, which redisstore.Timeout sets: %w", s.timeout, context.DeadlineExceeded))
}

// keyPrefix starts the keys of one scope. Its braces put them in one slot of a cluster.
type keyPrefix string

func (s *store) keyPrefixOf(scope string) keyPrefix {
	return keyPrefix(s.prefix + version + ":{" + digest([]byte(scope)) + "}:")
}

func (p keyPrefix) keys() []string { return []string{string(p) + "values", string(p) + "uses"} }

// field hides a name, and differently in each scope.
func (p keyPrefix) field(name string) string { return digest([]byte(string(p) + name)) }

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
