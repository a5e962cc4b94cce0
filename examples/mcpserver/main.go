// Mcpserver is an MCP server that answers questions about Go code in GCF. It lists a package's
// symbols as a table, finds references as a table with deltas, and gives a symbol's context as a
// call graph with a token budget and a session. Answers follow edits to the source.
//
//	mcpserver -dir ~/src/project
//	mcpserver -dir ~/src/project -http 127.0.0.1:8080
//
// Tables have the compact layout. With MCPSERVER_FORMAT=json in its environment it answers in JSON.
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
