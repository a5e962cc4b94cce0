// Mcpserver is an MCP server that answers questions about Go code in GCF. It lists a package's
// symbols as a table, finds references as a table with deltas, and gives a symbol's context as a
// call graph with a token budget and a session. Answers follow edits to the source.
//
//	mcpserver -dir ~/src/project
//	mcpserver -dir ~/src/project -http 127.0.0.1:8080
//
// With -session=false it declares every symbol of every graph. With MCPSERVER_FORMAT=json in its
// environment it answers in JSON, and a budget then holds fewer symbols.
//
// A symbol can be named in full or by its end: net/http.Client.Do, http.Client.Do, Client.Do or Do.
// The workspace's own symbols come first. An ambiguous or unknown name gets a list of candidates.
//
// # Limits
//
//   - The server keeps one index, and rebuilds it on the first call after a Go file, go.mod, go.sum or
//     go.work has changed in size or time. The first call compiles the workspace and its tests, as far
//     as they are not in Go's build cache.
//   - If a package that could use the symbol does not compile, the answer is the compiler's errors.
//     With allow_errors, which every tool takes, it comes from what could be checked.
//   - It sees the files of the current platform and GOFLAGS. Local variables, and the fields of unnamed
//     or local types, are not symbols.
//   - The graph follows calls through the workspace's own interfaces, generic ones aside, but not
//     through function values. It leaves out tests and dependencies, and has at most 500 symbols.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/examples/mcpserver/index"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stderr)
	stop()
	if err != nil && !errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "mcpserver:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, log io.Writer) error {
	flags := flag.NewFlagSet("mcpserver", flag.ExitOnError)
	dir := flags.String("dir", ".", "answer about the Go packages in and below this `directory`")
	address := flags.String("http", "", "serve HTTP on this loopback `address`, such as 127.0.0.1:8080, in place of stdio")
	session := flags.Bool("session", true, "send each symbol of a call graph once")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; name the directory with -dir", flags.Arg(0))
	}
	format, err := mcptool.FormatFromEnv("MCPSERVER_FORMAT")
	if err != nil {
		return err
	}
	workspace, err := index.Open(*dir)
	if err != nil {
		return fmt.Errorf("-dir: %w", err)
	}
	server := newServer(workspace, format, *session)
	if *address != "" {
		return serveHTTP(ctx, server, *address, log)
	}
	return server.Run(ctx, &mcp.StdioTransport{})
}
