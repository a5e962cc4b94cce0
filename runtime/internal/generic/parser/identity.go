package parser

// Declared returns the columns in the header of the table v, and which of them is marked with "@",
// or -1. For a value that is not a table with such a header it returns no columns.
func (p *Parser) Declared(v *Value) (columns []string, identity int) {
	identity = none
	if v.Kind != Array && v.Kind != Object || p.Source[v.At] != '[' {
		return nil, identity
	}
	brace := p.skipBlanks(p.delimiter(int(v.At), ']') + 1)
	if p.Source[brace] != '{' {
		return nil, identity
	}
	p.declaration(brace, &p.index)
	p.index.Reset()
	for i, e := range p.entries {
		columns = append(columns, e.name)
		if e.identity {
			identity = i
		}
	}
	return columns, identity
}
