// Package graph is for GCF's graph profile: symbols in groups by distance, and edges that name them
// by short local IDs. It has ready-made types, and sessions that send each symbol once.
//
// Any struct with a field tagged gcf:",symbols" is a graph too, and works wherever a [Payload] does.
//
// # Graphs from other writers
//
// Decoding checks the totals of the header and the trailer, and the count of each group that has one.
// It also reads what the grammar allows and gcfgen never writes:
//
//   - Leading zeros, as in @01, 00.50, distance_03 and symbols=02, though not in a count in brackets.
//   - Another name for a group, such as "## callers". It has the distance of the last group that had one, or 0.
//   - Field names after a count, as in "## targets [2]{id,kind}". They are ignored, since fields are positional.
//   - An edge outside "## edges".
//   - A count on a section of a delta, which is checked, and a trailer after it, whose totals are not.
//
// These fit the grammar, but are refused because a graph could not hold them: a symbol under "## edges",
// which has no distance; a repeated ID or symbol; an edge to a name that several kinds share; an ID above
// 4,294,967,294; and a number that does not fit its field.
package graph

// Payload is a graph. Its JSON form is what gcf.ToJSON prints for any graph payload.
//
//go:generate go tool gcfgen
type Payload struct {
	// Tool names the producer. It may be empty.
	Tool string `json:"tool" gcf:",tool"`
	// Budget and Tokens are the tokens that the reader allowed and that the payload takes.
	// Zero is left out.
	Budget int `json:"tokenBudget" gcf:",budget"`
	Tokens int `json:"tokensUsed" gcf:",tokens"`
	// PackRoot is the hash of the content, which package delta computes. It may be empty.
	PackRoot string   `json:"packRoot" gcf:",pack_root"`
	Symbols  []Symbol `json:"symbols" gcf:",symbols"`
	Edges    []Edge   `json:"edges" gcf:",edges"`
}

// Symbol is a node of a graph, identified by its kind and name. Its strings must not be empty or
// hold whitespace.
type Symbol struct {
	QualifiedName string `json:"qualifiedName" gcf:",qname"`
	// Kind is written in its short form, if it has one, and read in its long one: "fn" and
	// "function" are the same kind.
	Kind string `json:"kind" gcf:",kind"`
	// Score is the symbol's relevance. It is rounded to two decimals.
	Score float64 `json:"score" gcf:",score"`
	// Provenance says how the symbol was found.
	Provenance string `json:"provenance" gcf:",provenance"`
	// Distance is the number of hops from the symbols that were asked for.
	Distance int `json:"distance" gcf:",distance"`
}

// Edge leads from one symbol of a graph to another. Each of the two names must fit exactly one.
type Edge struct {
	Source string `json:"source" gcf:",source"`
	Target string `json:"target" gcf:",target"`
	Type   string `json:"edgeType" gcf:",type"`
	// Status is "added" or "removed" in a comparison, and otherwise empty.
	Status string `json:"status" gcf:",status"`
}
