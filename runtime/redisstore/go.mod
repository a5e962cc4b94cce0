module github.com/gcfgen/gcfgen/runtime/redisstore

go 1.26.0

require (
	github.com/gcfgen/gcfgen v0.0.0
	github.com/redis/go-redis/v9 v9.18.0
)

require (
	github.com/cespare/xxhash/v2 v2.3.0 // indirect
	github.com/dgryski/go-rendezvous v0.0.0-20200823014737-9f7001d12a5f // indirect
	go.uber.org/atomic v1.11.0 // indirect
	pgregory.net/rapid v1.3.0 // indirect
)

replace github.com/gcfgen/gcfgen => ../..
