//go:build !amd64 || purego

package writer

func writeString(w *Writer, s string) { writeUsualString(w, s) }
