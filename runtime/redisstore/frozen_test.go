// The signatures as they were released. This file is only compiled, and is never edited.

package redisstore_test

import (
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/redisstore"
)

var (
	_ func(redis.UniversalClient, ...redisstore.Option) delta.Store = redisstore.New
	_                                                               = []func(string) redisstore.Option{redisstore.Prefix}
	_                                                               = []func(time.Duration) redisstore.Option{redisstore.Expiry, redisstore.Timeout}
	_                                                               = []func(int) redisstore.Option{redisstore.MaxValueBytes, redisstore.MaxScopeBytes}
)
