package govalue

import (
	"encoding/json"
	"time"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// These leave whatever is not a valid time to the method, so that errors are its own.

// encodeEmbeddedTime is encodeJSON for a struct whose MarshalJSON is that of t, which it embeds.
func encodeEmbeddedTime(w *writer.Writer, m json.Marshaler, t *time.Time) {
	if (scalar.IsUsualTime(*t) || fitsRFC3339(*t)) && !hasNewer[marshalerTo](m) {
		w.Time(*t)
	} else {
		encodeJSON(w, m)
	}
}

func fitsRFC3339(t time.Time) bool {
	const day = 24 * 60 * 60
	_, offset := t.Zone()
	return 0 <= t.Year() && t.Year() <= 9999 && -day < offset && offset < day
}

// DecodeEmbeddedTime is DecodeJSON for a struct whose UnmarshalJSON is that of t, which it embeds.
func DecodeEmbeddedTime(r *reader.Reader, u json.Unmarshaler, t *time.Time) {
	done := !hasNewer[unmarshalerFrom](u) && reader.TryTime(r, t)
	if !done {
		DecodeJSON(r, u)
	}
}

// hasNewer reports whether v has the method of encoding/json/v2 in I, and this program would call it.
func hasNewer[I any](v any) bool {
	if !tag.JSONv2 {
		return false
	}
	_, ok := v.(I)
	return ok
}
