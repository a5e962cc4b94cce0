//go:build !amd64 || purego

package record

func writeString(w *Writer, s string) { writeUsualString(w, s) }
