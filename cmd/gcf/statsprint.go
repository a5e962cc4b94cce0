package main

import (
	"bytes"
	"fmt"
	"strings"
	"text/tabwriter"
)

var advice = map[string]string{
	"json":       "Keep JSON: no form of GCF costs fewer tokens.",
	"compact":    "Use the default layout: any decoder of GCF 3.6 reads it, and no option saves more.",
	"canonical":  "Use -canonical, or gcf.Canonical() in Go. Any decoder of GCF 3.6 reads it.",
	"dense":      "Use -dense, or gcf.Dense() in Go. Models and gcfgen's decoders read it.",
	"references": "Use -refs, or gcf.References() in Go. Models and gcfgen's decoders read it.",
}

func (s *statistics) table() []byte {
	if len(s.Files) == 0 {
		return nil
	}
	var rows []string
	row := func(m measurement, name string) {
		forms := m.Canonical.Tokens.cells() + m.Compact.Tokens.cells() + m.Dense.Tokens.cells() + m.References.Tokens.cells() + m.Sent.Tokens.cells()
		rows = append(rows, fmt.Sprintf("%d\t%s%d\t%s  %s%s", m.Bytes.JSON, m.Bytes.cells(), m.Tokens.JSON, forms, name, m.remark()))
	}
	for _, m := range s.Files {
		row(m, m.File)
	}
	if len(s.Files) > 1 {
		row(s.Total, "total")
	}
	const header = "JSON bytes\tGCF bytes\tsaved\tJSON tokens\tcanonical\tsaved\tcompact\tsaved\tdense\tsaved\treferences\tsaved\tsent\tsaved\t  file"
	return fmt.Appendf(aligned(header, rows), "\n%s\n", advice[s.Total.Cheapest])
}

// aligned lays out cells that end in tabs. Names go last, where their length does not move the numbers.
func aligned(header string, rows []string) []byte {
	if len(rows) == 0 {
		return nil
	}
	var out bytes.Buffer
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(w, "%s\n%s\n", header, strings.Join(rows, "\n"))
	_ = w.Flush() // a buffer takes every write
	return out.Bytes()
}

func (c comparison) cells() string {
	return fmt.Sprintf("%d\t%.1f%%\t", c.GCF, c.SavedPercent)
}

func (m measurement) remark() (text string) {
	if m.isGCF {
		text = fmt.Sprintf(" (%d tokens as it is)", m.Tokens.GCF)
	}
	if m.passes {
		text += " (sent as it is)"
	}
	if m.Cheapest == "json" {
		text += " (keep JSON)"
	}
	return text
}
