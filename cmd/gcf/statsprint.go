package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"text/tabwriter"
)

func (s *statistics) json() ([]byte, error) {
	var out bytes.Buffer
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(false)
	e.SetIndent("", indentation)
	err := e.Encode(s)
	return out.Bytes(), err
}

// table puts the names last, where their length does not move the numbers.
func (s *statistics) table() []byte {
	if len(s.Files) == 0 {
		return nil
	}
	var out bytes.Buffer
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	row := func(m measurement, name string) {
		fmt.Fprintf(w, "%s%s  %s%s\n", m.Bytes.cells(), m.Tokens.cells(), name, m.remark())
	}
	fmt.Fprint(w, "JSON bytes\tGCF bytes\tsaved\tJSON tokens\tGCF tokens\tsaved\t  file\n")
	for _, m := range s.Files {
		row(m, m.File)
	}
	if len(s.Files) > 1 {
		row(s.Total, "total")
	}
	_ = w.Flush() // a buffer takes every write
	return out.Bytes()
}

func (c comparison) cells() string {
	return fmt.Sprintf("%d\t%d\t%.1f%%\t", c.JSON, c.GCF, c.SavedPercent)
}

func (m measurement) remark() string {
	switch {
	case m.Bytes.GCFIsLarger && m.Tokens.GCFIsLarger:
		return " (GCF is larger)"
	case m.Tokens.GCFIsLarger:
		return " (GCF is larger in tokens)"
	case m.Bytes.GCFIsLarger:
		return " (GCF is larger in bytes)"
	}
	return ""
}
