package parser

import (
	"fmt"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Some forms fail far from where they start, or with an error that says little. These functions name the cause.

// lineAbove returns the last line that is not blank before that of an offset.
func (p *Parser) lineAbove(at int) string {
	before := strings.TrimRight(p.Source[:strings.LastIndexByte(p.Source[:at], '\n')+1], " \t\r\n")
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// blameBelowRow names the right form if a table has failed at a member that is indented below one of its rows.
func (p *Parser) blameBelowRow(where place) {
	if p.err.Code != fault.InvalidIndent && p.err.Code != fault.OrphanInlineAttachment || p.err.Remedy != "" || p.pos >= p.end {
		return
	}
	above := p.lineAbove(p.pos)
	row := strings.TrimLeft(above, " ")
	if row != "" && len(above)-len(row) == where.indent && row[0] != '.' && row[0] != '#' && (p.atMember() || p.atLooseMember()) {
		p.err.Remedy = `a value below a row needs a column of its name in the header and ^ in that cell, as in the columns {id,kids}, the row "@0 a|^" and then ".kids [1]{id}"`
	}
}

// blameBody says how to write the body of a container that has n of its items, if the first seems to follow in another form.
func (p *Parser) blameBody(err *fault.Error, n int, where place, item string) *fault.Error {
	switch {
	case n > 0 || p.peek() == endOfBody || p.atMember():
	case p.indent < where.indent:
		err.Remedy = fmt.Sprintf("indent each %s by %d spaces", item, where.indent)
	case item == "item":
		err.Remedy = `write the elements after a colon, as in "name[2]: a,b", or the columns after the count, as in "## name [2]{x,y}"`
	}
	return err
}

// cellsAgain is for a row that has just failed, in case that comes from "|" within JSON.
func (p *Parser) cellsAgain(t *table, base, start int) (markers int) {
	failure, at := p.err, p.unplacedAt
	p.unplaced = false
	if p.lenient != nil && p.in == scalar.Generic && strings.ContainsAny(p.line(start), "[{") {
		p.err = nil
		markers, ok := p.lenient.cells(p, t, base, start)
		if ok {
			return markers
		}
		p.err = nil
		p.stop(failure)
	}
	if failure.Line == 0 {
		p.err = p.origin.Place(failure, p.Source, at)
	}
	return 0
}
