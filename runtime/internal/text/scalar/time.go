package scalar

import (
	"encoding/binary"
	"math/bits"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scan"
)

// A usual time is a whole second in UTC with a four-digit year, as databases and APIs mostly
// have them. Its text has a fixed form and never needs quotes. A fraction or an offset
// changes only its end. Package time handles all others.
const (
	usualTime = "2006-01-02T15:04:05Z"
	year1000  = -30610224000
	year10000 = 253402300800
)

// IsUsualTime reports whether t is a usual time.
func IsUsualTime(t time.Time) bool {
	return t.Location() == time.UTC && t.Nanosecond() == 0 && year1000 <= t.Unix() && t.Unix() < year10000
}

// AppendTime appends the token of t in RFC 3339 form. It declines a year of other than four digits,
// and an offset that is not whole minutes within a day.
func AppendTime(dst []byte, t time.Time) (out []byte, ok bool) {
	offset := 0
	if t.Location() != time.UTC {
		_, offset = t.Zone()
	}
	local := t.Unix() + int64(offset)
	if local < year1000 || local >= year10000 || offset%60 != 0 || max(offset, -offset) >= 24*3600 {
		return dst, false
	}
	dst = appendUsualTime(dst, local)
	nanos := uint64(t.Nanosecond())
	if nanos == 0 && offset == 0 {
		return dst, true
	}
	dst = dst[:len(dst)-len("Z")]
	if nanos != 0 {
		// The zeros at the end go, which are the highest bytes of the last eight digits.
		digits := EightDigits(nanos % WordLimit)
		dst = appendWord(append(dst, '.', '0'+byte(nanos/WordLimit)), digits|'0'*scan.Ones, (bits.Len64(digits)+7)>>3)
	}
	if offset == 0 {
		return append(dst, 'Z'), true
	}
	sign, minutes := byte('+'), offset/60
	if offset < 0 {
		sign, minutes = '-', -minutes
	}
	zone := EightDigits(uint64(minutes/60*100+minutes%60)) | '0'*scan.Ones
	return append(dst, sign, byte(zone>>32), byte(zone>>40), ':', byte(zone>>48), byte(zone>>56)), true
}

// appendUsualTime appends the token of a usual time, given in seconds since 1970.
func appendUsualTime(dst []byte, unix int64) []byte {
	year, month, day := time.Unix(unix, 0).UTC().Date()
	second := uint64(unix-year1000) % (24 * 3600)
	date := EightDigits(uint64(year*10000+int(month)*100+day)) | '0'*scan.Ones
	clock := EightDigits(second/3600*10000+second/60%60*100+second%60) | '0'*scan.Ones
	dst = append(dst, usualTime...)
	text := dst[len(dst)-len(usualTime):]
	binary.LittleEndian.PutUint32(text, uint32(date))
	binary.LittleEndian.PutUint16(text[5:], uint16(date>>32))
	binary.LittleEndian.PutUint16(text[8:], uint16(date>>48))
	binary.LittleEndian.PutUint16(text[11:], uint16(clock>>16))
	binary.LittleEndian.PutUint16(text[14:], uint16(clock>>32))
	binary.LittleEndian.PutUint16(text[17:], uint16(clock>>48))
	return dst
}

// ParseUsualTime reads the token of a usual time. Against package time, it saves 9% of the
// instructions of decoding orders that have one time each.
func ParseUsualTime(s string) (t time.Time, ok bool) {
	if len(s) != len(usualTime) {
		return t, false
	}
	date, dateOK := digitPairs(scan.Word(s), dateWord)
	dayHour, dayOK := digitPairs(scan.Word(s[8:]), dayWord)
	clock, clockOK := digitPairs(scan.Word(s[12:]), clockWord)
	year, month, day := date&0xFF*100+date>>16&0xFF, date>>40&0xFF, dayHour&0xFF
	hour, minute, second := dayHour>>24&0xFF, dayHour>>48&0xFF, clock>>40&0xFF
	if !dateOK || !dayOK || !clockOK || year < 1000 || month-1 >= 12 || day-1 >= monthDays[month-1] || hour > 23 || minute > 59 || second > 59 {
		return t, false
	}
	// Counted from March, a year ends with its leap day.
	years := uint32(year - (month-3)>>63)
	centuries := years / 100
	days := uint64(365*years+years/4-centuries+centuries/4+uint32(sinceMarch[month-1])) + day - 1
	const daysTo1970 = 719468
	return time.Unix((int64(days)-daysTo1970)*24*3600+int64(hour*3600+minute*60+second), 0).UTC(), true
}

// monthDays leaves 29 February to package time.
var monthDays = [12]uint64{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

var sinceMarch = [12]uint16{306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275}

// timeWord describes eight bytes of a usual time. XORed with zero they must leave digits, or
// 0 for a separator; adding excess to anything more sets the byte's top bit.
type timeWord struct{ zero, excess uint64 }

var dateWord, dayWord, clockWord = timeWordAt(0), timeWordAt(8), timeWordAt(12)

func timeWordAt(offset int) (w timeWord) {
	for i, c := range []byte(usualTime[offset:][:8]) {
		excess := byte(0x7F)
		if isDigit(c) {
			c, excess = '0', 0x7F-9
		}
		w.zero, w.excess = w.zero|uint64(c)<<(8*i), w.excess|uint64(excess)<<(8*i)
	}
	return w
}

// digitPairs checks a word, and returns in each byte the number that it makes with the next one.
// For "2026-12-" the XOR leaves 2 0 2 6 0 1 2 0, so that bytes 0, 2 and 5 become 20, 26 and 12.
func digitPairs(x uint64, w timeWord) (pairs uint64, ok bool) {
	x ^= w.zero
	return x*10 + x>>8, (x+w.excess|x)&scan.Highs == 0
}
