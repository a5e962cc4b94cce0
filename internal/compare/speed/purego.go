//go:build purego

package speed

const portable = true
