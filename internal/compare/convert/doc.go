// Package convert tests the conversion of whole MCP servers from outside: Convert with the clients of
// both Go SDKs against what "gcf stats" predicts, and "gcf proxy" with the official TypeScript SDK.
//
// It is in this module so that the adapters' modules need neither a tokenizer nor Node.
// After a change to cmd/gcf alone, give -count=1: the cache of go test does not see that command.
package convert
