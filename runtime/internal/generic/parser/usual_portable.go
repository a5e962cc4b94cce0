//go:build !amd64 || purego

package parser

func usualCells(p *Parser, t *table, first *Value, k, i int) (int, int) {
	return usualCellsPortable(p, t, first, k, i)
}

func fillRows(p *Parser, t *table, count, indent int) int {
	return fillRowsPortable(p, t, count, indent)
}
