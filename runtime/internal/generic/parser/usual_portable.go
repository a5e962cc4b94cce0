//go:build !amd64 || purego

package parser

func fillRows(p *Parser, t *table, count, indent int) int {
	return fillRowsPortable(p, t, count, indent)
}
