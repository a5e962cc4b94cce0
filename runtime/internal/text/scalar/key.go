package scalar

// What a byte may be in a bare key: its first byte or a later one, in the generic profile or the dense one.
const (
	startsKey = 1 << iota
	continuesKey
	startsDenseKey
	continuesDenseKey
)

var keyBytes = func() (t [256]uint8) {
	for c := range t {
		switch {
		case c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z':
			t[c] = startsKey | continuesKey | startsDenseKey | continuesDenseKey
		case isDigit(byte(c)):
			t[c] = continuesKey | startsDenseKey | continuesDenseKey
		case c == '$':
			t[c] = startsDenseKey | continuesDenseKey
		case c == '.' || c == '/' || c == '-' || c == ':':
			t[c] = continuesDenseKey
		}
	}
	return t
}()

// KeyLen returns the length of the bare key at the start of s, or 0.
func KeyLen(s string, in Context) (n int) {
	starts, continues := uint8(startsKey), uint8(continuesKey)
	if in != Generic {
		starts, continues = startsDenseKey, continuesDenseKey
	}
	if s == "" || keyBytes[s[0]]&starts == 0 {
		return 0
	}
	for n < len(s) && keyBytes[s[n]]&continues != 0 {
		n++
	}
	return n
}

// BareKeyLen is KeyLen for the specification's keys (spec 2a.1).
func BareKeyLen(s string) int { return KeyLen(s, Generic) }

// IsBareKey reports whether the specification lets name be a key without quotes.
func IsBareKey(name string) bool { return name != "" && BareKeyLen(name) == len(name) }

// AppendKey appends name as a key, quoted if it has to be. The name is valid UTF-8.
func AppendKey(dst []byte, name string, in Context) []byte {
	if name != "" && KeyLen(name, in) == len(name) {
		return append(dst, name...)
	}
	return AppendQuoted(dst, name)
}
