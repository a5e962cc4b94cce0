package scalar

// What a byte may be in a bare key.
const (
	startsKey = 1 << iota
	continuesKey
)

// keyBytes says that for each context.
var keyBytes = func() (t [Inline + 1][256]uint8) {
	const both = startsKey | continuesKey
	for c := range 256 {
		switch {
		case c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z':
			t[Generic][c], t[Dense][c] = both, both
		case isDigit(byte(c)):
			t[Generic][c], t[Dense][c] = continuesKey, both
		case c == '$':
			t[Dense][c] = both
		case c == '.' || c == '/' || c == '-' || c == ':':
			t[Dense][c] = continuesKey
		}
	}
	t[Inline] = t[Dense]
	return t
}()

// KeyLen returns the length of the bare key at the start of s, or 0.
func KeyLen(s string, in Context) (n int) {
	may := &keyBytes[in]
	if s == "" || may[s[0]]&startsKey == 0 {
		return 0
	}
	for n < len(s) && may[s[n]] != 0 {
		n++
	}
	return n
}

// BareKeyLen is KeyLen for the specification's keys (spec 2a.1).
func BareKeyLen(s string) int { return KeyLen(s, Generic) }

// IsKey reports whether name may be a key without quotes. Unlike KeyLen, it takes four bytes at a time.
func IsKey(name string, in Context) bool {
	may, all := &keyBytes[in], uint8(continuesKey)
	if name == "" || may[name[0]]&startsKey == 0 {
		return false
	}
	for ; len(name) >= 4 && all != 0; name = name[4:] {
		all &= may[name[0]] & may[name[1]] & may[name[2]] & may[name[3]]
	}
	for i := 0; i < len(name) && all != 0; i++ {
		all &= may[name[i]]
	}
	return all != 0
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
