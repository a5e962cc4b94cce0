package scalar

var keyByte = func() (t [256]bool) {
	for c := range t {
		t[c] = c == '_' || isDigit(byte(c)) || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return t
}()

// BareKeyLen returns the length of the bare key at the start of s (spec 2a.1), or 0.
func BareKeyLen(s string) int {
	if s == "" || isDigit(s[0]) {
		return 0
	}
	n := 0
	for n < len(s) && keyByte[s[n]] {
		n++
	}
	return n
}

// IsBareKey reports whether name can be written as a key without quotes.
func IsBareKey(name string) bool { return name != "" && BareKeyLen(name) == len(name) }

// AppendKey appends name as a key, quoted if it has to be. The name is valid UTF-8.
func AppendKey(dst []byte, name string) []byte {
	if IsBareKey(name) {
		return append(dst, name...)
	}
	return AppendQuoted(dst, name)
}
