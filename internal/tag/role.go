package tag

// Role is the part that a field plays in the graph profile, spelled as in the
// tag. It is empty for most fields.
type Role string

// The parts of a graph.
const (
	Symbols  Role = "symbols"
	Edges    Role = "edges"
	Tool     Role = "tool"
	Budget   Role = "budget"
	Tokens   Role = "tokens"
	PackRoot Role = "pack_root"
)

// The parts of a symbol.
const (
	QName      Role = "qname"
	Kind       Role = "kind"
	Score      Role = "score"
	Provenance Role = "provenance"
	Distance   Role = "distance"
)

// The parts of an edge.
const (
	Source Role = "source"
	Target Role = "target"
	Type   Role = "type"
	Status Role = "status"
)

// Owner is the kind of struct that a role belongs in.
type Owner int

// The owners of roles.
const (
	NoOwner Owner = iota
	Graph
	Symbol
	Edge
)

// Owner returns the kind of struct that r belongs in, or NoOwner if r is not a role.
func (r Role) Owner() Owner {
	switch r {
	case Symbols, Edges, Tool, Budget, Tokens, PackRoot:
		return Graph
	case QName, Kind, Score, Provenance, Distance:
		return Symbol
	case Source, Target, Type, Status:
		return Edge
	}
	return NoOwner
}
