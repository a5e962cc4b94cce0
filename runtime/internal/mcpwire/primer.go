package mcpwire

import "strings"

// primer explains the format to a model, with one paragraph for each feature. The dense profile adds
// to the generic one, so that the first paragraph serves for both.
var primer = [...]string{
	`Results starting with "GCF" are JSON data in a compact form; write arguments as usual. k=v is a member; ## name starts an object, {a=1 b=[x,y]} is one inline. ## name [N]{a,b>c,d=x} is a table of N rows, cells split by |: b>c is nested, d=x holds for all rows, [N:] makes column 1 a map key. - is null, ~ absent, ^ given below, @n a row number.`,
	`In a graph, "@id kind name score provenance" is a symbol, grouped by distance from the query, and "@a<@b type" is an edge from b to a.`,
	`"@id  # previously transmitted" is the symbol that an earlier result declared with that id.`,
	`If a tool takes seen_token, pass the latest one that any result gave you, unless you have lost earlier results.`,
	`If a tool takes pack_root, pass the pack_root or new_root of its last result while you still have that result. unchanged=true means the same again; delta=true lists only the rows that were added, changed, removed or moved; patched has just the changed members of rows, and set and unset the members around the list. A column @name identifies its row.`,
}

// explain notes the paragraphs that a tool with these settings needs.
func (s *Server) explain(tool *Settings, isGraph bool) {
	for i, needed := range [len(primer)]bool{true, isGraph || tool.Session, tool.Session, tool.Session || tool.Deltas, tool.Deltas} {
		if needed && !tool.JSON {
			s.needs.Store(i, true)
		}
	}
}

// Instructions returns a server's own, and after them what its tools need of the primer and they lack.
func (s *Server) Instructions(own string) string {
	for i, paragraph := range primer {
		if _, needed := s.needs.Load(i); needed && !strings.Contains(own, paragraph) {
			own = strings.TrimPrefix(own+"\n\n"+paragraph, "\n\n")
		}
	}
	return own
}

// Primer returns the instructions of a server with the given options.
func Primer(opts []Option) string {
	s := NewServer(opts)
	s.explain(&s.all.settings, false)
	for _, tool := range s.all.settings.Tools {
		s.explain(new(s.all.settings.With(tool.Options)), false)
	}
	return s.Instructions("")
}
