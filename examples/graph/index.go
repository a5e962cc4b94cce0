package main

// The index stands in for a language server.
var (
	functions = map[string]Function{
		"store.Query":       {Kind: "function", Rank: 0.95, File: "store/query.go"},
		"auth.LookupUser":   {Kind: "function", Rank: 0.8, File: "auth/user.go"},
		"orders.Repo.List":  {Kind: "method", Rank: 0.7, File: "orders/repo.go"},
		"auth.Middleware":   {Kind: "function", Rank: 0.6, File: "auth/http.go"},
		"orders.HandleList": {Kind: "route_handler", Rank: 0.5, File: "orders/http.go"},
		"server.Routes":     {Kind: "function", Rank: 0.3, File: "server/routes.go"},
	}
	callers = map[string][]string{
		"store.Query":       {"auth.LookupUser", "orders.Repo.List"},
		"auth.LookupUser":   {"auth.Middleware"},
		"orders.Repo.List":  {"orders.HandleList"},
		"auth.Middleware":   {"server.Routes"},
		"orders.HandleList": {"server.Routes"},
	}
)

// callersOf finds all that leads to a function, breadth first.
func callersOf(name string) *Callers {
	result, seen := &Callers{Tool: "callers"}, map[string]bool{}
	visit := func(name string, hops int) {
		if f := functions[name]; !seen[name] {
			seen[name], f.Name, f.Origin, f.Hops = true, name, "lsp", hops
			result.Funcs = append(result.Funcs, f)
		}
	}
	visit(name, 0)
	for i := 0; i < len(result.Funcs); i++ { //nolint:intrange // The slice grows as it is read.
		callee := result.Funcs[i]
		for _, caller := range callers[callee.Name] {
			visit(caller, callee.Hops+1)
			result.Calls = append(result.Calls, Call{From: caller, To: callee.Name, How: "calls"})
		}
	}
	return result
}
