//go:build !amd64 || purego

package parser

func plainCells(p *Parser, t *table, first *Value, k, i int) (int, int) {
	return plainCellsPortable(p, t, first, k, i)
}

func fillRows(p *Parser, t *table, count, indent int) int {
	return fillRowsPortable(p, t, count, indent)
}
