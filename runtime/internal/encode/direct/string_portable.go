//go:build !amd64 || purego

package direct

func writeString(e *Encoder, s string) { writeUsualString(e, s) }

func writeStringAt(e *Encoder, i int, s string) {
	if e.next == i {
		e.pass(i)
	} else if !e.ready(i) {
		return
	}
	writeUsualString(e, s)
}

func usualCells(*Encoder, int, []*string) {}
