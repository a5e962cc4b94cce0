//go:build !amd64 || purego

package writer

func writeString(w *Writer, s string) { writeAnyString(w, s) }
