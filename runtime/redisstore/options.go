package redisstore

import (
	"fmt"
	"strings"
	"time"
)

// Option changes a setting of [New]. Replicas that share a store should have the same ones.
type Option func(*settings)

type settings struct {
	prefix                 string
	expiry, timeout        time.Duration
	valueBytes, scopeBytes int
}

// Prefix starts every key, and keeps apart the services that share a Redis. The default is "gcf:".
// It must have no braces, which a cluster would read as a hash tag.
func Prefix(prefix string) Option { return func(s *settings) { s.prefix = prefix } }

// Expiry is how long a value is kept after it was last written or read. The default is 30 minutes,
// and the least a millisecond.
func Expiry(d time.Duration) Option { return func(s *settings) { s.expiry = d } }

// Timeout is the longest that one operation takes, with its retries, whatever the client's own
// timeouts are. The default is 500 ms, and the least a millisecond.
func Timeout(d time.Duration) Option { return func(s *settings) { s.timeout = d } }

// MaxValueBytes limits one value. Storing a larger one is an error, and changes nothing. The default
// is 8 MiB.
func MaxValueBytes(n int) Option { return func(s *settings) { s.valueBytes = n } }

// MaxScopeBytes limits the values of one scope together, with 512 bytes added for each. Those of
// that scope that were used longest ago go first. The default is 32 MiB.
func MaxScopeBytes(n int) Option { return func(s *settings) { s.scopeBytes = n } }

func settingsOf(opts []Option) settings {
	s := settings{prefix: "gcf:", expiry: 30 * time.Minute, timeout: 500 * time.Millisecond, valueBytes: 8 << 20, scopeBytes: 32 << 20}
	for _, set := range opts {
		set(&s)
	}
	if strings.ContainsAny(s.prefix, "{}") || min(s.expiry, s.timeout) < time.Millisecond || s.valueBytes <= 0 || s.scopeBytes <= overhead {
		panic(fmt.Sprintf("redisstore.Prefix(%q) must have no braces, redisstore.Expiry(%v) and redisstore.Timeout(%v) must be at least 1ms, redisstore.MaxValueBytes(%d) positive, and redisstore.MaxScopeBytes(%d) over %d",
			s.prefix, s.expiry, s.timeout, s.valueBytes, s.scopeBytes, overhead))
	}
	return s
}
