package testenv

import (
	"os"
	"sync"
	"syscall"
)

const guardedSize = 1 << 16

var guarded = sync.OnceValue(func() []byte {
	page := os.Getpagesize()
	memory, err := syscall.Mmap(-1, 0, guardedSize+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err == nil {
		memory = memory[page:][:guardedSize:guardedSize]
		err = syscall.Mprotect(memory, syscall.PROT_READ|syscall.PROT_WRITE)
	}
	if err != nil {
		panic(err)
	}
	return memory
})

// Guarded returns an empty slice with a capacity of n, right after which any access faults. All calls share its memory.
func Guarded(n int) []byte { return guarded()[guardedSize-n:][:0] }
