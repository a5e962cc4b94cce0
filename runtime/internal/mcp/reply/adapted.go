package reply

import (
	"runtime"
	"sync"
	"weak"
)

// AdaptedTools holds the names of the tools of one server that an adapter writes the results of.
type AdaptedTools struct{ set sync.Map }

// Add notes a tool.
func (n *AdaptedTools) Add(tool string) { n.set.Store(tool, nil) }

func (n *AdaptedTools) has(tool string) (ok bool) {
	if n != nil {
		_, ok = n.set.Load(tool)
	}
	return ok
}

var adaptedByServer sync.Map // from a weak pointer to *AdaptedTools

// Adapted returns the names for an SDK's server, which has no place for them. Its adapter and its
// Converter are made apart and in either order, and meet here.
func Adapted[S any](server *S) *AdaptedTools {
	key := weak.Make(server)
	names, known := adaptedByServer.LoadOrStore(key, new(AdaptedTools))
	if !known {
		runtime.AddCleanup(server, func(key weak.Pointer[S]) { adaptedByServer.Delete(key) }, key)
	}
	return names.(*AdaptedTools)
}
