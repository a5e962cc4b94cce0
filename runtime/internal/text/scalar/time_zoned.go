package scalar

import "time"

// cutFraction reads a point and up to nine digits, if s starts with them.
func cutFraction(s string) (nanos int64, rest string) {
	if s[0] != '.' || len(s) < 2 || !isDigit(s[1]) {
		return 0, s
	}
	i := 1
	for unit := int64(1e8); unit > 0 && i < len(s) && isDigit(s[i]); unit /= 10 {
		nanos += int64(s[i]-'0') * unit
		i++
	}
	return nanos, s[i:]
}

// Zone is the offset of the last time that had one. The next mostly has the same.
type Zone struct {
	text   [len("-08:00")]byte
	offset int // in seconds east of UTC
	fixed  *time.Location
}

// set makes z the zone that text spells, and reports whether it spells one.
func (z *Zone) set(text [len("-08:00")]byte) bool {
	hours, minutes := int(text[1]-'0')*10+int(text[2]-'0'), int(text[4]-'0')*10+int(text[5]-'0')
	digits := isDigit(text[1]) && isDigit(text[2]) && isDigit(text[4]) && isDigit(text[5])
	if !digits || text[0] != '-' && text[0] != '+' || text[3] != ':' || hours > 23 || minutes > 59 {
		return false
	}
	z.text, z.offset = text, (hours*60+minutes)*60
	if text[0] == '-' {
		z.offset = -z.offset
	}
	z.fixed = time.FixedZone("", z.offset)
	return true
}

// at returns the time that the clocks of a zone such as -08:00 show as so many seconds since 1970.
func (z *Zone) at(seconds, nanos int64, zone string) (t time.Time, ok bool) {
	if len(zone) != len(z.text) {
		return t, false
	}
	if z.fixed == nil || zone != string(z.text[:]) {
		if !z.set([len(z.text)]byte([]byte(zone))) {
			return t, false
		}
	}
	t = time.Unix(seconds-int64(z.offset), nanos)
	if _, local := t.Zone(); local != z.offset {
		t = t.In(z.fixed)
	}
	return t, true
}
