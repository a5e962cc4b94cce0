package reply

import (
	"reflect"
	"runtime"
	"strings"
	"sync"
	"weak"
)

// AdaptedTools knows the tools of one server that an adapter writes the results of.
//
// No SDK says when a tool is replaced, and both keep a copy of it, whose handler and schemas a server may
// wrap or edit. What every copy shares is the memory of its name. So an adapter's tool is named by a string
// of our own, and a plain tool that takes its place has an equal name at another address.
type AdaptedTools struct {
	own, latest sync.Map // from a name to our string for it, and to that of the tool last added or listed
}

// Add notes a tool, and returns the string to name it by.
func (n *AdaptedTools) Add(tool string) string {
	own, _ := n.own.LoadOrStore(tool, strings.Clone(tool))
	n.latest.Store(tool, own)
	return own.(string)
}

// Has reports whether the name of a registered tool is one that Add has returned.
func (n *AdaptedTools) Has(registered string) bool {
	if n == nil {
		return false
	}
	own, ok := n.own.Load(registered)
	return ok && reflect.ValueOf(own).Pointer() == reflect.ValueOf(registered).Pointer()
}

// Listed notes the name of a registered tool, for an SDK that shows its tools only in a list.
func (n *AdaptedTools) Listed(registered string) {
	if _, ok := n.own.Load(registered); ok {
		n.latest.Store(registered, registered)
	}
}

// Registered returns the name in a call as its tool was last added or listed.
func (n *AdaptedTools) Registered(called string) string {
	if name, ok := n.latest.Load(called); ok {
		return name.(string)
	}
	return called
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
