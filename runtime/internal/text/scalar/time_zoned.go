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

// inZone returns the time that the clocks of a zone such as -08:00 show as so many seconds since 1970.
func inZone(seconds, nanos int64, zone string) (t time.Time, ok bool) {
	if len(zone) != len("-08:00") || zone[3] != ':' || max(zone[1]-'0', zone[2]-'0', zone[4]-'0', zone[5]-'0') > 9 {
		return t, false
	}
	hours, minutes := int(zone[1]-'0')*10+int(zone[2]-'0'), int(zone[4]-'0')*10+int(zone[5]-'0')
	offset := (hours*60 + minutes) * 60
	if zone[0] == '-' {
		offset = -offset
	}
	t = time.Unix(seconds-int64(offset), nanos)
	if _, local := t.Zone(); local != offset {
		t = t.In(time.FixedZone("", offset))
	}
	return t, (zone[0] == '-' || zone[0] == '+') && hours < 24 && minutes < 60
}
