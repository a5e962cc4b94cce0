package rawmem

import "unsafe"

// Cast returns p as a pointer to a To. The caller knows that the two types have the same layout.
func Cast[To, From any](p *From) *To { return (*To)(unsafe.Pointer(p)) }
