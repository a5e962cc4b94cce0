package speed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/internal/compare/codec"
	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/runtime/mcpsdk"
)

// Conversions takes the responses whose compact JSON has between these numbers of bytes.
const leastResult, mostResult = 50_000, 200_000

const convertLegend = `## mcpsdk.Convert against json.Unmarshal into any

The middleware alone, around a handler that has its result ready. Each cell has its speed as a multiple of json.Unmarshal's on the
same text, its time, and the format that it sends. "structured" adds the same value as structured content, in compact JSON.

`

// Conversions times Convert on the files dir/SOURCE/NAME.json of about 100 kB, and returns a Markdown section.
func Conversions(dir string, d time.Duration) (string, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*.json"))
	if err != nil {
		return "", err
	}
	lines := [][]string{{"response", "kB compact, indented", "compact", "and structured", "indented", "and structured"}}
	for _, path := range paths {
		var compact, indented bytes.Buffer
		data, err := os.ReadFile(path)
		if err := errors.Join(err, json.Compact(&compact, data), json.Indent(&indented, compact.Bytes(), "", "  ")); err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
		if compact.Len() < leastResult || compact.Len() > mostResult {
			continue
		}
		name := filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".json")
		line := []string{name, fmt.Sprintf("%d, %d", compact.Len()/1000, indented.Len()/1000)}
		for _, text := range [][]byte{compact.Bytes(), indented.Bytes()} {
			cells, err := conversionCells(name, text, compact.Bytes(), d)
			if err != nil {
				return "", err
			}
			line = append(line, cells...)
		}
		lines = append(lines, line)
	}
	if len(lines) == 1 {
		return fmt.Sprintf("**Convert is left out: %s has no response of about 100 kB.**\n", dir), nil
	}
	return convertLegend + table(lines), nil
}

// conversionCells times a result that has text alone, and one that has structured content too.
func conversionCells(name string, text []byte, structured json.RawMessage, d time.Duration) ([]string, error) {
	var entries []entry
	enter := func(role string, op func() error) {
		c := converting(role, codec.Stdlib, func([]byte) error { return op() })
		entries = append(entries, entry{c, workload.Real(name, new(struct{}))})
	}
	enter("stdlib-any", func() error { return json.Unmarshal(text, new(any)) })
	content := []mcp.Content{&mcp.TextContent{Text: string(text)}}
	var formats []string
	for _, result := range []*mcp.CallToolResult{{Content: content}, {Content: content, StructuredContent: structured}} {
		call, err := startConverted(result)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		defer call.close()
		enter("convert", call.repeat)
		formats = append(formats, call.format)
	}
	figures, err := race(entries, d)
	if err != nil {
		return nil, err
	}
	var cells []string
	for i, f := range figures[1:] {
		cells = append(cells, fmt.Sprintf("**%.2f** %s %s", median(f.speedups(figures[0])), microseconds(median(f.nanos)), formats[i]))
	}
	return cells, nil
}

// A convertedCall repeats a real client's call inside the server, where no transport is timed.
type convertedCall struct {
	format string // that the client got
	repeat func() error
	close  func()
}

func startConverted(result *mcp.CallToolResult) (convertedCall, error) {
	var call convertedCall
	self := &mcp.Implementation{Name: "bench"}
	server := mcp.NewServer(self, nil)
	server.AddTool(&mcp.Tool{Name: "replay", InputSchema: json.RawMessage(`{"type":"object"}`)},
		func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return result, nil })
	mcpsdk.Convert(server)
	repeats := make(chan func() error, 1)
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			if method == "tools/call" {
				lasting := context.WithoutCancel(ctx)
				repeats <- func() error {
					_, err := next(lasting, method, req)
					return err
				}
			}
			return next(ctx, method, req)
		}
	})

	ctx := context.Background()
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, far, nil); err != nil {
		return call, err
	}
	session, err := mcp.NewClient(self, nil).Connect(ctx, near, nil)
	if err != nil {
		return call, err
	}
	call.close = func() { _ = session.Close() }
	sent, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "replay"})
	if err == nil && (sent.IsError || sent.StructuredContent != nil || len(sent.Content) != 1) {
		err = errors.New("the result was not converted to one block")
	}
	if err != nil {
		call.close()
		return call, err
	}
	call.repeat, call.format = <-repeats, "JSON"
	if block, ok := sent.Content[0].(*mcp.TextContent); ok && strings.HasPrefix(block.Text, "GCF ") {
		call.format = "GCF"
	}
	return call, nil
}
