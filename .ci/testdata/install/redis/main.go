// Command redis gets an order from one producer and a change to it from another, and prints the result.
package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"example.com/shop/orders"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/redisstore"
	"github.com/redis/go-redis/v9"
)

func main() {
	client := redis.NewClient(&redis.Options{Network: "unix", Addr: os.Getenv("REDIS_SOCKET")})
	store := delta.UseStore(redisstore.New(client, redisstore.Timeout(time.Minute)), func(_ context.Context, err error) { log.Fatal(err) })
	consumer := delta.NewConsumer[*orders.Order]()
	var order *orders.Order
	var reply []byte
	for _, id := range []int{6, 7} {
		replica := delta.NewProducer[*orders.Order](store, delta.NoSizeGuard())
		reply = must(replica.Respond(orders.Find(orders.Query{ID: id}), consumer.Root()))
		order = must(consumer.Apply(reply))
	}
	if !bytes.Contains(reply, []byte("delta=true")) {
		log.Fatalf("the second replica sent no delta:\n%s", reply)
	}
	fmt.Printf("%s", must(order.MarshalGCF()))
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
