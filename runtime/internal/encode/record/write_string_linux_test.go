package record

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// The vector code reads past a string, but must never leave its pages: those around it fault here.
func TestStringBetweenUnreadablePages(t *testing.T) {
	size := os.Getpagesize()
	pages, err := syscall.Mmap(-1, 0, 3*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Munmap(pages) })
	page := pages[size : 2*size]
	err = syscall.Mprotect(page, syscall.PROT_READ|syscall.PROT_WRITE)
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{"a", "a,", "é", "\n", "abc\"世", "a\x01"} {
		copy(page, strings.Repeat(pattern, size))
		for n := range scalar.LongestUsual + 70 {
			checkString(t, memory.String(page[:n]), 2000)
			for _, gap := range []int{0, 1, 2, 30, 31, 32, 33, 62, 63, 64} {
				checkString(t, memory.String(page[size-gap-n:size-gap]), 2000)
			}
		}
	}
}
