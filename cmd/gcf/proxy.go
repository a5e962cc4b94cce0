package main

import (
	"errors"
	"flag"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/gcfgen/gcfgen/runtime/delta"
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
	operands: program,
	setup:    func(flags *flag.FlagSet) action { return proxyFlags(flags).run },
}

type proxy struct {
	reduction              reduction
	layout                 gcf.Option
	spec                   string
	skip, addArgs, deltas  []string
	keepStructured, report bool
}

func proxyFlags(flags *flag.FlagSet) *proxy {
	p := new(proxy)
	p.reduction.declare(flags)
	layoutFlags(flags, &p.layout, &p.spec, "dense")
	flags.BoolVar(&p.keepStructured, "keep-structured", false, "keep structured content and output schemas, for clients that are programs")
	flags.BoolVar(&p.report, "report", false, "at exit, print each tool's estimated tokens before and after on standard error")
	flags.Func("skip", "leave these `tools` as they are, such as get_file,search", commaSeparated(&p.skip))
	flags.Func("add-args", "add the arguments fields and format to these `tools`", commaSeparated(&p.addArgs))
	flags.Func("deltas", "send only what has changed for these `tools`, each with the key of its rows, such as list_pods=metadata.uid", commaSeparated(&p.deltas))
	return p
}

func (p *proxy) options() []mcptool.Option {
	selection, budget := p.reduction, p.reduction.budget
	selection.budget = 0
	opts := []mcptool.Option{mcptool.Skip(p.skip...), mcptool.Encoding(selection.options()...)}
	opts = append(opts, when(budget > 0, mcptool.DefaultBudget(budget, counterFor(budget))),
		mcptool.Encoding(p.layout, when(p.spec == "3.5", gcf.Spec35())), when(p.keepStructured, mcptool.KeepStructured()))
	for _, tool := range p.addArgs {
		opts = append(opts, mcptool.ForTool(tool, mcptool.FieldsArgument(), mcptool.FormatArgument()))
	}
	for _, entry := range p.deltas {
		tool, key, keyed := strings.Cut(entry, "=")
		opts = append(opts, mcptool.ForTool(tool, mcptool.Deltas()))
		if keyed {
			opts = append(opts, mcptool.ForTool(tool, mcptool.Encoding(delta.Key(strings.Split(key, "+")...))))
		}
	}
	return opts
}

func (p *proxy) run(args []string) error {
	if len(args) == 0 {
		return usageError{errors.New(`the server's command is missing; give it after "--"`)}
	}
	if p.keepStructured && (p.reduction.genericOnly() || p.reduction.budget > 0 || p.addArgs != nil) {
		return usageError{errors.New("-keep-structured would send what -fields, -without, -drop-empty, -budget and -add-args leave out; use one or the other")}
	}
	if slices.ContainsFunc(p.deltas, func(entry string) bool { return entry[0] == '=' }) {
		return usageError{errors.New("-deltas wants the name of a tool before =")}
	}
	opts, saved := p.options(), &savings{tools: map[string]tokenTally{}}
	if p.report {
		opts = append(opts, mcptool.OnConvert(saved.add))
	}
	relay, err := mcptool.Proxy(opts...)
	if err != nil {
		return usageError{err}
	}
	server := exec.Command(args[0], args[1:]...)
	err = serve(server, relay)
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
