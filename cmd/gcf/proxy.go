package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

var proxyCommand = command{
	name:    "proxy",
	summary: "run a stdio MCP server, and convert its tools' JSON results",
	details: `Proxy runs an MCP server that speaks over standard input and output. A tool's JSON result
becomes GCF where that takes fewer tokens. Other messages, standard error, signals and the
exit status pass through.`,
	examples: []string{
		"gcf proxy -report -- node server.js",
		"gcf proxy -without '**.*_url' -budget 4000 -skip get_file -- ./server stdio",
	},
	program: true,
	setup: func(flags *flag.FlagSet) action {
		p := proxyFlags(flags)
		return p.run
	},
}

type proxy struct {
	reduction                             reduction
	skip                                  []string
	compact, refs, keepStructured, report bool
}

func proxyFlags(flags *flag.FlagSet) *proxy {
	p := new(proxy)
	var shared flag.FlagSet
	p.reduction.declare(&shared)
	shared.VisitAll(func(f *flag.Flag) {
		if f.Name != "offset" {
			flags.Var(f.Value, f.Name, f.Usage)
		}
	})
	flags.BoolVar(&p.compact, "compact", true, "write the layout that costs the fewest tokens, which any decoder reads")
	flags.BoolVar(&p.refs, "refs", false, "write each repeated value once; only gcfgen's decoders expand the references")
	flags.BoolVar(&p.keepStructured, "keep-structured", false, "keep structured content and output schemas, for clients that are programs")
	flags.BoolVar(&p.report, "report", false, "at exit, print each tool's estimated tokens before and after on standard error")
	flags.Func("skip", "leave these `tools` as they are, such as get_file,search", func(value string) error {
		p.skip = append(p.skip, strings.Fields(strings.ReplaceAll(value, ",", " "))...)
		return nil
	})
	return p
}

func (p *proxy) reduces() bool { return p.reduction.genericOnly() || p.reduction.budget > 0 }

func (p *proxy) options() []mcptool.Option {
	opts := []mcptool.Option{mcptool.Skip(p.skip...)}
	if p.reduces() {
		opts = append(opts, mcptool.Encoding(p.reduction.options()...))
	}
	if !p.compact {
		opts = append(opts, mcptool.Canonical())
	}
	if p.refs {
		opts = append(opts, mcptool.Encoding(gcf.References()))
	}
	if p.keepStructured {
		opts = append(opts, mcptool.KeepStructured())
	}
	return opts
}

func (p *proxy) run(args []string) error {
	if len(args) == 0 {
		return usageError{errors.New(`the server's command is missing; give it after "--"`)}
	}
	if p.keepStructured && p.reduces() {
		return usageError{errors.New("-keep-structured would send what -fields, -without, -drop-empty and -budget leave out; use one or the other")}
	}
	opts, saved := p.options(), savings{}
	if p.report {
		opts = append(opts, mcptool.OnConvert(saved.add))
	}
	server := exec.Command(args[0], args[1:]...)
	err := serve(server, opts)
	if p.report && server.Process != nil {
		saved.print()
	}
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return err
	}
	if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return statusError(128 + int(status.Signal())) // as a shell reports it
	}
	return statusError(exit.ExitCode())
}

// serve stands between the standard streams and a server, until its output ends and it has exited.
func serve(server *exec.Cmd, opts []mcptool.Option) error {
	requests, responses, err := mcptool.Proxy(context.Background(), opts...)
	if err != nil {
		return err
	}
	server.Stderr = os.Stderr
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	if err := server.Start(); err != nil {
		return fmt.Errorf("cannot start the server: %w", err)
	}
	go func() {
		for s := range signals {
			_ = server.Process.Signal(s) // it may have exited
		}
	}()
	go func() {
		_ = requests(in, os.Stdin) // a server that stops reading has its exit status to say why
		_ = in.Close()
	}()
	if err := responses(os.Stdout, out); err != nil {
		return err
	}
	return server.Wait()
}

// savings has the tally of each tool.
type savings map[string]tokenTally

type tokenTally struct{ calls, before, after int }

func (t tokenTally) plus(u tokenTally) tokenTally {
	return tokenTally{t.calls + u.calls, t.before + u.before, t.after + u.after}
}

func (t tokenTally) print(name string) {
	percent := 100 * float64(t.before-t.after) / float64(max(t.before, 1))
	fmt.Fprintf(os.Stderr, "%7d %14d %13d %6.1f%%  %s\n", t.calls, t.before, t.after, percent, name)
}

func (s savings) add(_ context.Context, tool string, before, after int) {
	s[tool] = s[tool].plus(tokenTally{1, before, after})
}

func (s savings) print() {
	fmt.Fprintln(os.Stderr, "  calls  tokens before  tokens after   saved  tool")
	var total tokenTally
	for _, tool := range slices.Sorted(maps.Keys(s)) {
		s[tool].print(tool)
		total = total.plus(s[tool])
	}
	total.print("total (estimated)")
}
