package record

// Sample is what a generated encoder's survey knows of some objects: the rows of a table, or the values in
// one of its columns. It is priced like a record, with each name taken to be of the average length.
type Sample struct {
	Dense      bool
	Rows       int // of the table
	Objects    int
	Columns    int
	Values     int // how many members the objects have in all
	NameLength int
	// Constants and Attached are how many of the columns stand in the header, and put containers below their rows.
	Constants, Attached int
}

func (s Sample) namePrice() int { return token*5/8 + s.NameLength }

// members is the price of the names and the punctuation of the objects' members, where they have no columns.
func (s Sample) members() int {
	if s.Dense {
		return s.Values * (s.namePrice() + token)
	}
	return s.Values * (s.namePrice() + linePrice)
}

// TablePays reports whether the rows cost no more as a table, which may be keyed, than one by one.
func (s Sample) TablePays(keyed bool) bool {
	table, without := s.Columns*(s.namePrice()+declPrice)+cellsPrice(s.Rows*s.Columns, s.Values), s.members()
	if keyed {
		table += keyedPrice
	}
	table -= s.Constants * (s.Rows - 1) * (cellPrice + 2*token)
	if s.Dense {
		return table+sectionPrice <= without+s.Rows*token
	}
	if s.Attached > 0 {
		// The values are taken to be spread evenly over the columns.
		table += s.Rows*numberPrice + s.Values*s.Attached/s.Columns*(s.namePrice()+attachPrice)
	}
	return table <= without+s.Rows*itemPrice
}

// PathsPay reports whether the objects cost no more as path columns of so many steps than in one column.
func (s Sample) PathsPay(steps int) bool {
	name := s.namePrice()
	paths := s.Columns*(steps*(name+stepPrice)+name+pathPrice) + cellsPrice(s.Rows*s.Columns, s.Values)
	column := name + declPrice + cellsPrice(s.Rows, s.Objects) + s.members()
	if s.Dense {
		return paths <= column+s.Objects*token
	}
	return paths <= column+s.Objects*(name+attachPrice+numberPrice)
}
