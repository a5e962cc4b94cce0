package scalar

import (
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// ParseZonedTime reads a time that would be usual but for a fraction of a second, an offset such
// as -08:00, or both. The result is that of time.Time.UnmarshalText, location included.
func ParseZonedTime(s string) (t time.Time, ok bool) {
	const clockEnd = len(usualTime) - len("Z")
	if len(s) <= len(usualTime) {
		return t, false
	}
	var usual [len(usualTime)]byte
	copy(usual[:], s[:clockEnd])
	usual[clockEnd] = 'Z'
	t, ok = ParseUsualTime(rawmem.String(usual[:]))
	nanos, zone := cutFraction(s[clockEnd:])
	if zone == "Z" {
		return time.Unix(t.Unix(), nanos).UTC(), ok
	}
	offset, known := zoneOffset(zone)
	if !ok || !known {
		return t, false
	}
	t = time.Unix(t.Unix()-int64(offset), nanos)
	if _, local := t.Zone(); local != offset {
		t = t.In(time.FixedZone("", offset))
	}
	return t, true
}

// cutFraction reads a point and up to nine digits, if s starts with them.
func cutFraction(s string) (nanos int64, rest string) {
	if s[0] != '.' || !isDigit(s[1]) {
		return 0, s
	}
	i := 1
	for unit := int64(1e8); unit > 0 && i < len(s) && isDigit(s[i]); unit /= 10 {
		nanos += int64(s[i]-'0') * unit
		i++
	}
	return nanos, s[i:]
}

// zoneOffset returns the seconds east of UTC.
func zoneOffset(s string) (offset int, ok bool) {
	if len(s) != len("-08:00") || s[3] != ':' || !isDigit(s[1]) || !isDigit(s[2]) || !isDigit(s[4]) || !isDigit(s[5]) {
		return 0, false
	}
	hours, minutes := int(s[1]-'0')*10+int(s[2]-'0'), int(s[4]-'0')*10+int(s[5]-'0')
	offset = (hours*60 + minutes) * 60
	if s[0] == '-' {
		offset = -offset
	}
	return offset, (s[0] == '-' || s[0] == '+') && hours < 24 && minutes < 60
}
