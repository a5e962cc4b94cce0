package redisstore

import "github.com/redis/go-redis/v9"

// A scope is two keys, so that a script can evict from it and still declare every key that it touches:
//
//	gcf:v1:{SCOPE}:values  a hash: NAME is a value, NAME# its digest, and "bytes" the cost of them all
//	gcf:v1:{SCOPE}:uses    a sorted set: each NAME, by the microsecond of its last use on Redis's clock
//
// SCOPE and NAME are digests. Both keys expire with the value that was used last; older values are
// dropped by later calls.
//
// A swap also leaves a marker, a key with a random name that outlasts the call's timeout. If go-redis
// loses the reply and sends the script again, the marker says that it has already succeeded.

// overhead is what a value costs beside its bytes, so that tiny ones stay within the limit of a scope.
const overhead = 512

// prelude leaves the named value in the hash only if it is current.
const prelude = `
local values, uses = KEYS[1], KEYS[2]
local name, expiry, overhead = ARGV[1], ARGV[2], tonumber(ARGV[3])
local time = redis.call('TIME')
local now = time[1] * 1e6 + time[2]

local function cost(field)
	if redis.call('HEXISTS', values, field) == 0 then return 0 end
	return redis.call('HSTRLEN', values, field) + overhead
end

local function drop(field)
	local freed = cost(field)
	redis.call('ZREM', uses, field)
	redis.call('HDEL', values, field, field .. '#')
	return redis.call('HINCRBY', values, 'bytes', 0 - freed)
end

-- A full Redis refuses ZADD only as a script's first write, so this order lets it still be read.
local function use()
	redis.call('PEXPIRE', values, expiry)
	redis.call('ZADD', uses, now, name)
	redis.call('PEXPIRE', uses, expiry)
end

-- Redis may have evicted one key without the other.
if redis.call('EXISTS', values, uses) == 1 then redis.call('UNLINK', values, uses) end

-- A few at a time, since Redis serves nobody else meanwhile.
local stale = now - expiry * 1e3
for _, field in ipairs(redis.call('ZRANGEBYSCORE', uses, '-inf', stale, 'LIMIT', 0, 32)) do drop(field) end
local used = redis.call('ZSCORE', uses, name)
if used and tonumber(used) <= stale then drop(name) end
`

var getScript = redis.NewScript(prelude + `
local value = redis.call('HGET', values, name)
if value then use() end
return value
`)

var swapScript = redis.NewScript(prelude + `
local marker, markerExpiry = KEYS[3], ARGV[8]
local expected, digest, value, limit = ARGV[4], ARGV[5], ARGV[6], tonumber(ARGV[7])
if redis.call('EXISTS', marker) == 1 then return 1 end
if (redis.call('HGET', values, name .. '#') or '') ~= expected then return 0 end

-- The first write is one that a full Redis refuses, so that it refuses the whole swap.
local growth = #value + overhead - cost(name)
redis.call('HSET', values, name, value, name .. '#', digest)
local total = redis.call('HINCRBY', values, 'bytes', growth)
use()
redis.call('SET', marker, '', 'PX', markerExpiry)

while total > limit do
	-- The new value is the last in order, unless the clock was set back.
	local oldest = redis.call('ZRANGE', uses, 0, 1)
	total = drop(oldest[1] ~= name and oldest[1] or oldest[2])
end
return 1
`)

var forgetScript = redis.NewScript(`return redis.call('UNLINK', KEYS[1], KEYS[2])`)
