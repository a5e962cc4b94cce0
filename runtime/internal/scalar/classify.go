package scalar

// Classify returns the union of the classes of the bytes of s.
func Classify(s string) Class {
	var class Class
	for ; len(s) >= 8; s = s[8:] {
		class |= classes[s[0]] | classes[s[1]] | classes[s[2]] | classes[s[3]] |
			classes[s[4]] | classes[s[5]] | classes[s[6]] | classes[s[7]]
	}
	for i := range len(s) {
		class |= classes[s[i]]
	}
	return class
}

// Slack is how many bytes past the end of a string Copy may overwrite.
const Slack = 32

// Copy copies s to dst, which has room for Slack bytes more, and returns its class.
func Copy(dst []byte, s string) Class {
	copy(dst, s)
	return Classify(s)
}
