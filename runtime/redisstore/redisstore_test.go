package redisstore_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/redisstore"
)

func TestScopeLimitDropsWhatItUsedLongestAgo(t *testing.T) {
	store := redisstore.New(connect(t, testenv.Redis(t)), patient, redisstore.MaxScopeBytes(3*1512))
	ann, bob, value := scope{t, store, "ann"}, scope{t, store, "bob"}, strings.Repeat("x", 1000)
	bob.put("a", value)
	ann.put("a", value)
	ann.put("b", value)
	ann.put("c", value)
	ann.swap("c", value, "", true) // replacing must not count twice
	ann.swap("c", "", value, true)
	ann.has("a", value)
	ann.put("d", value)
	ann.has("b", absent)
	ann.has("c", value)
	ann.has("a", value)
	ann.has("d", value)
	ann.swap("d", value, value+value, true)
	ann.has("c", absent)
	ann.has("a", value)
	bob.has("a", value)
}

func TestValueOverALimitNamesTheOption(t *testing.T) {
	client, largest := connect(t, testenv.Redis(t)), strings.Repeat("x", 1000)
	for name, limit := range map[string]redisstore.Option{"MaxValueBytes": redisstore.MaxValueBytes(1000), "MaxScopeBytes": redisstore.MaxScopeBytes(1512)} {
		s := scope{t, redisstore.New(client, patient, limit), name}
		s.put("x", largest)
		swapped, err := s.store.Swap(t.Context(), name, "x", []byte(largest), []byte(largest+"x"))
		if swapped || !strings.Contains(fmt.Sprint(err), "redisstore."+name) {
			t.Errorf("%s: got %v, %v", name, swapped, err)
		}
		s.has("x", largest)
	}
}

func TestUseRenewsOnlyThatValue(t *testing.T) {
	t.Parallel()
	const expiry = time.Second
	client := connect(t, testenv.Redis(t))
	s := scope{t, redisstore.New(client, patient, redisstore.Expiry(expiry)), "ann"}
	s.put("used", "a")
	s.put("idle", "b")
	s.put("never named again", "c")
	for start := time.Now(); time.Since(start) < expiry*5/4; time.Sleep(expiry / 20) {
		s.has("used", "a")
	}
	s.has("idle", absent)
	if n := client.ZCard(t.Context(), client.Keys(t.Context(), "*:uses").Val()[0]).Val(); n != 1 {
		t.Errorf("the scope still has %d values, want 1", n)
	}
	s.put("idle", "d")
}

func TestKeysExpireAndShowNoSecret(t *testing.T) {
	client, ctx := connect(t, testenv.Redis(t)), t.Context()
	scope{t, redisstore.New(client, patient, redisstore.Prefix("shop:")), "secret user"}.put("secret handle", "x")
	scope{t, redisstore.New(client, patient), "secret user"}.has("secret handle", absent)
	keys := client.Keys(ctx, "*").Val()
	if len(keys) != 3 {
		t.Errorf("got the keys %q; want the values, their uses and a marker", keys)
	}
	for _, key := range keys {
		shown := fmt.Sprint(key, client.HKeys(ctx, key).Val(), client.ZRange(ctx, key, 0, -1).Val())
		if ttl := client.PTTL(ctx, key).Val(); ttl <= 0 || ttl > 30*time.Minute || !strings.HasPrefix(key, "shop:v1:{") || strings.Contains(shown, "secret") {
			t.Errorf("%s expires in %v", shown, ttl)
		}
	}
}

func TestHalfEvictedScopeStartsAfresh(t *testing.T) {
	client := connect(t, testenv.Redis(t))
	for _, evicted := range []string{"values", "uses"} {
		s := scope{t, redisstore.New(client, patient, redisstore.Prefix(evicted), redisstore.MaxScopeBytes(600)), ""}
		s.put("a", "1")
		must(t, client.Del(t.Context(), client.Keys(t.Context(), evicted+"*:"+evicted).Val()...).Err())
		s.put("b", "2")
		s.has("a", absent)
		s.has("b", "2")
	}
}

// around is a hook of go-redis that wraps each command.
type around func(send func() error, cmd redis.Cmder) error

func (around) DialHook(next redis.DialHook) redis.DialHook { return next }
func (around) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (a around) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		return a(func() error { return next(ctx, cmd) }, cmd)
	}
}

func TestRetriedSwapCountsOnce(t *testing.T) {
	server, old := testenv.Redis(t), strings.Repeat("old", 1000)
	other := redisstore.New(connect(t, server), patient)
	// Between the two runs of a swap, another replica changes the value, perhaps back to the old one.
	for _, between := range []string{"new", "newer", old} {
		s := scope{t, other, between}
		s.put("x", old)
		client := connect(t, server)
		client.AddHook(around(func(send func() error, cmd redis.Cmder) error {
			if err := send(); err != nil || cmd.Name() != "evalsha" {
				return err
			}
			if sent := fmt.Sprintf("%s", cmd.Args()); strings.Contains(sent, old) {
				t.Error("the old value was sent whole")
			}
			if swapped, err := other.Swap(t.Context(), s.name, "x", []byte("new"), []byte(between)); !swapped {
				t.Errorf("the first run did not swap: %v", err)
			}
			return send()
		}))
		scope{t, redisstore.New(client, patient), s.name}.swap("x", old, "new", true)
		s.has("x", between)
	}
}

func TestBadOptionIsNamed(t *testing.T) {
	client := connect(t, testenv.Redis(t))
	for name, option := range map[string]redisstore.Option{
		"Prefix(\"{}\")":     redisstore.Prefix("{}"),
		"Expiry(30ns)":       redisstore.Expiry(30),
		"Timeout(0s)":        redisstore.Timeout(0),
		"MaxValueBytes(-1)":  redisstore.MaxValueBytes(-1),
		"MaxScopeBytes(512)": redisstore.MaxScopeBytes(512),
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, "redisstore."+name) {
					t.Errorf("%s: got %s", name, got)
				}
			}()
			redisstore.New(client, option)
		}()
	}
}
