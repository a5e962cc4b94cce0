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

// IsKey reports whether name may be a key without quotes.
func IsKey(name string, in Context) bool {
	starts, continues := uint8(startsKey), uint8(continuesKey)
	if in != Generic {
		starts, continues = startsDenseKey, continuesDenseKey
	}
	if name == "" || keyBytes[name[0]]&starts == 0 {
		return false
	}
	for ; len(name) >= 4 && continues != 0; name = name[4:] {
		continues &= keyBytes[name[0]] & keyBytes[name[1]] & keyBytes[name[2]] & keyBytes[name[3]]
	}
	for i := 0; i < len(name) && continues != 0; i++ {
		continues &= keyBytes[name[i]]
	}
	return continues != 0
}

// IsBareKey is IsKey for the specification's keys.
func IsBareKey(name string) bool { return IsKey(name, Generic) }

// AppendKey appends name as a key, quoted if it has to be. The name is valid UTF-8.
func AppendKey(dst []byte, name string, in Context) []byte {
	if IsKey(name, in) {
		return append(dst, name...)
	}
	return AppendQuoted(dst, name)
}
