package mcptool

import "github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"

// Primer returns a short account of the format for a server's instructions, or "" if opts include
// [JSON].
func Primer(opts ...Option) string {
	if (reply.Settings{}).With(opts).JSON {
		return ""
	}
	return primer
}

const primer = `Tool results that start with "GCF" are in a compact text format. Write tool arguments as usual.
- key=value is a field, and "## name" is an object with its fields indented below. "## name [N]{a,b}" starts a table of N rows, with cells split by |. In its header, a=x holds for every row and a>b is a nested field. In a cell, - is null, ~ is absent, and ^ is a value given below the row. [N:] marks a map, whose first column is the key, and a column written @name identifies its row. Outside a graph, the @n before a row or an item only numbers it.
- In a graph, "@id kind name score provenance" is a symbol, grouped by distance from the query, and "@a<@b type" is an edge from b to a. "@id  # previously transmitted" is the symbol declared with that id in an earlier result that has session=true.
- If a tool takes seen_token, pass the latest one that any result gave you, unless you have lost earlier results.
- If a tool takes pack_root, pass the pack_root or new_root of its last result while you still have that result. unchanged=true means the same again; delta=true lists only the rows that were added, changed, removed or moved; patched has just the changed members of rows, and set and unset the members around the list.`
