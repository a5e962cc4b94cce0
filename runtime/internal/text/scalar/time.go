package scalar

import (
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// A usual time is a whole second in UTC with a four-digit year, as databases and APIs mostly
// have them. Its text has a fixed form and never needs quotes. A fraction or an offset
// changes only its end. Package time handles all others.
const (
	usualTime = "2006-01-02T15:04:05Z"
	year1000  = -30610224000
	year10000 = 253402300800
)

// PutTime writes the token of t in RFC 3339 form, and returns its length. It returns 0 for a year of other than
// four digits, and for an offset that is not whole minutes within a day.
func PutTime(to memory.Address, t time.Time) int {
	const day = 24 * 3600
	offset := 0
	if t.Location() != time.UTC {
		_, offset = t.Zone()
	}
	since1000 := uint64(t.Unix() + int64(offset) - year1000)
	if since1000 >= year10000-year1000 {
		return 0
	}
	year, date := civil(uint32(since1000 / day))
	second := uint32(since1000 % day)
	hour, minute := second/3600, second/60
	memory.PutHalf(to, 0, uint32(pair(year/100)|pair(year%100)<<16))
	memory.PutWord(to, 4, date)
	memory.PutWord(to, 11, pair(hour)|':'<<16|pair(minute-hour*60)<<24|':'<<40|pair(second-minute*60)<<48)
	n := len(usualTime) - len("Z")
	if nanos := t.Nanosecond(); nanos != 0 {
		n = putFraction(to, n, uint32(nanos))
	}
	if offset == 0 {
		memory.PutHalf(to, n, 'Z')
		return n + len("Z")
	}
	sign := uint64('+')
	if offset < 0 {
		sign, offset = '-', -offset
	}
	if uint(offset) >= day || uint32(offset)%60 != 0 {
		return 0
	}
	minute = uint32(offset) / 60
	memory.PutWord(to, n, sign|pair(minute/60)<<8|':'<<24|pair(minute%60)<<32)
	return n + len("+00:00")
}

// pair returns the two digits of a number below 100.
func pair(n uint32) uint64 { return uint64(uint16(middle[n&1023] >> 8)) }

// civil returns the year of a day, counted from the start of the year 1000, and its entry in dates. It follows
// Neri and Schneider, "Euclidean affine functions and their application to calendar algorithms", whose years start in March.
func civil(days uint32) (year uint32, date uint64) {
	const marchOfYear0 = 365183 // days before that start
	quarters := 4*(days+marchOfYear0) + 3
	years := uint64(quarters%146097|3) * 2939745
	date = dates[uint32(years)/(2939745*4)]
	return quarters/146097*100 + uint32(years>>32) + uint32(date>>56), date
}

// dates has the text "-03-01T" and so on for each day from March to a February of 29 days. The top byte is 1 from January on.
var dates = func() (t [366]uint64) {
	for i := range t {
		year, month, day := time.Date(1999, time.March, 1+i, 0, 0, 0, 0, time.UTC).Date()
		t[i] = '-' | pair(uint32(month))<<8 | '-'<<24 | pair(uint32(day))<<32 | 'T'<<48 | uint64(year-1999)<<56
	}
	return t
}()

// ParseTime reads the token of a usual time, or of one that would be usual but for a fraction of a second, an
// offset such as -08:00, or both. The result is that of time.Time.UnmarshalText, location included. Against
// package time, it saves 9% of the instructions of decoding orders that have one time each.
func ParseTime(s string, last *Zone) (t time.Time, ok bool) {
	if len(s) < len(usualTime) {
		return t, false
	}
	date, dateOK := digitPairs(Word(s), dateWord)
	dayHour, dayOK := digitPairs(Word(s[8:]), dayWord)
	clock, clockOK := digitPairs(Word(s[12:])&^(0xFF<<56)|'Z'<<56, clockWord) // the zone is read below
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
	seconds := (int64(days)-daysTo1970)*24*3600 + int64(hour*3600+minute*60+second)
	nanos, zone := cutFraction(s[len(usualTime)-len("Z"):])
	if zone == "Z" {
		return time.Unix(seconds, nanos).UTC(), true
	}
	return last.at(seconds, nanos, zone)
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
	return x*10 + x>>8, (x+w.excess|x)&Highs == 0
}
