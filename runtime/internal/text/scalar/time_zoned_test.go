package scalar

import (
	"reflect"
	"testing"
	"time"
)

func TestZonedTimesAreThoseOfPackageTime(t *testing.T) {
	taken, last := 0, Zone{}
	for _, clock := range []string{"2026-01-15T10:20:30", "2026-07-01T23:59:59", "1000-01-01T00:00:00", "9999-12-31T23:59:59", "2026-02-30T00:00:00", "2026-01-15 10:20:30"} {
		for _, fraction := range []string{"", ".", ".0", ".5", ".012", ",5", ".123456789", ".1234567891", ".x"} {
			for _, zone := range []string{"", "Z", "z", "Zz", "+00:00", "-00:00", "-08:00", "-07:00", "+05:30", "+23:59", "+24:00", "+01:60", "+0100", "*01:00", "+01-00", "+0a:00", "+01:00 "} {
				text := clock + fraction + zone
				got, ok := ParseTime(text, &last)
				if !ok {
					continue
				}
				taken++
				var want time.Time
				if err := want.UnmarshalText([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%s: got %#v, want %#v, %v", text, got, want, err)
				}
			}
		}
	}
	// Four clocks, five fractions and seven zones are valid.
	if want := 4 * 5 * 7; taken != want {
		t.Errorf("read %d times, want %d", taken, want)
	}
}
