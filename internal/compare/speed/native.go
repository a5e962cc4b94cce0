//go:build !purego

package speed

const portable = false
