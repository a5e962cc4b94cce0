package scalar

import (
	"encoding/binary"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/scan"
)

// A usual time is a whole second in UTC with a four-digit year, as databases and APIs mostly
// have them. Its text has a fixed layout and never needs quotes. Package time handles all others.
const (
	usualLayout = "2006-01-02T15:04:05Z"
	year1000    = -30610224000
	year10000   = 253402300800
)

// IsUsualTime reports whether AppendUsualTime takes t.
func IsUsualTime(t time.Time) bool {
	return t.Location() == time.UTC && t.Nanosecond() == 0 && year1000 <= t.Unix() && t.Unix() < year10000
}

// AppendUsualTime appends the token of a usual time.
func AppendUsualTime(dst []byte, t time.Time) []byte {
	year, month, day := t.Date()
	second := uint64(t.Unix()-year1000) % (24 * 3600)
	date := EightDigits(uint64(year*10000+int(month)*100+day)) | '0'*scan.Ones
	clock := EightDigits(second/3600*10000+second/60%60*100+second%60) | '0'*scan.Ones
	dst = append(dst, usualLayout...)
	text := dst[len(dst)-len(usualLayout):]
	binary.LittleEndian.PutUint32(text, uint32(date))
	binary.LittleEndian.PutUint16(text[5:], uint16(date>>32))
	binary.LittleEndian.PutUint16(text[8:], uint16(date>>48))
	binary.LittleEndian.PutUint16(text[11:], uint16(clock>>16))
	binary.LittleEndian.PutUint16(text[14:], uint16(clock>>32))
	binary.LittleEndian.PutUint16(text[17:], uint16(clock>>48))
	return dst
}

// ParseUsualTime reads the token of a usual time.
func ParseUsualTime(s string) (t time.Time, ok bool) {
	if len(s) != len(usualLayout) || s[4] != '-' || s[7] != '-' || s[10] != 'T' || s[13] != ':' || s[16] != ':' || s[19] != 'Z' {
		return t, false
	}
	head, middle, tail := scan.Word(s), scan.Word(s[8:]), scan.Word(s[12:])
	date, dateOK := wordDigits(head&0xFFFFFFFF|head>>40&0xFFFF<<32|middle<<48, 8)
	clock, clockOK := wordDigits(middle>>24&0xFFFF|middle>>48<<16|tail>>40<<32, 6)
	year, month, day := date/10000, date/100%100, date%100
	hour, minute, second := clock/10000, clock/100%100, clock%100
	if !dateOK || !clockOK || year < 1000 || month-1 >= 12 || day-1 >= monthDays[month-1] || hour > 23 || minute > 59 || second > 59 {
		return t, false
	}
	// Counted from March, a year ends with its leap day and its months follow one formula.
	year, month = year-(14-month)/12, (month+9)%12
	days := 365*year + year/4 - year/100 + year/400 + (153*month+2)/5 + day - 1
	const daysTo1970 = 719468
	return time.Unix((int64(days)-daysTo1970)*24*3600+int64(hour*3600+minute*60+second), 0).UTC(), true
}

// monthDays leaves 29 February to package time.
var monthDays = [12]uint64{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}
