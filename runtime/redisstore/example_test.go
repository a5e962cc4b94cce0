package redisstore_test

import (
	"context"
	"log"
	"log/slog"
	"os"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/redisstore"
)

type Job struct {
	ID    int    `json:"id" gcf:",key"`
	State string `json:"state"`
}

func Example() {
	// Once, in each replica:
	client := redis.NewClient(&redis.Options{Addr: os.Getenv("REDIS_ADDR")})
	store := redisstore.New(client, redisstore.Prefix("builds:"), redisstore.Expiry(time.Hour))
	producer := delta.NewProducer[[]Job](delta.UseStore(store, func(ctx context.Context, err error) {
		slog.WarnContext(ctx, "sending a full payload", "cause", err)
	}))

	// For each request:
	ctx, user, priorRoot, jobs := context.Background(), "ann", "", []Job{{1, "running"}}
	reply, err := producer.For(user).WithContext(ctx).Respond(jobs, priorRoot)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("%s", reply)
}
