package fit

// scripts has the hundredths of a token that a character adds to its piece, in everyday text and in random
// words. Only the first two bytes of a character are looked at, so from U+0800 a range starts at a multiple of 64.
var scripts = []struct {
	first, end   rune
	likely, high int
}{
	{0x0080, 0x00C0, 0, 50},      // signs of Latin-1
	{0x00C0, 0x0180, 60, 150},    // accented Latin
	{0x03AC, 0x03CF, 26, 90},     // Greek
	{0x0410, 0x0430, 17, 90},     // Cyrillic capitals
	{0x0430, 0x0450, 17, 70},     // Cyrillic
	{0x0450, 0x0460, 17, 110},    // Cyrillic beyond Russian
	{0x0530, 0x0590, 20, 130},    // Armenian
	{0x05D0, 0x05EB, 20, 85},     // Hebrew
	{0x0621, 0x063B, 20, 90},     // Arabic
	{0x0640, 0x064B, 20, 80},     // more Arabic
	{0x0900, 0x0E00, 24, 150},    // Devanagari to Sinhala
	{0x0E00, 0x0E80, 38, 110},    // Thai
	{0x1000, 0x1100, 30, 160},    // Myanmar, Georgian
	{0x1E80, 0x1F00, 20, 150},    // Vietnamese
	{0x2000, 0x2040, 0, 60},      // dashes and quotation marks
	{0x2040, 0x3040, 70, 200},    // symbols
	{0x3040, 0x3100, 55, 110},    // kana
	{0x4E00, 0xA000, 70, 230},    // Han
	{0xAC00, 0xD7C0, 45, 230},    // Hangul
	{0xFE00, 0x10000, 10, 120},   // variation selectors, full-width forms
	{0x1F000, 0x20000, 110, 220}, // emoji
}

// characterPrice looks c up there. Any other character may take a token for each byte.
func characterPrice(c rune, cautious bool) int {
	likely, high := 60*len(string(c)), 100*min(len(string(c)), 3)
	for _, s := range scripts {
		if s.first <= c && c < s.end {
			likely, high = s.likely, s.high
		}
	}
	if cautious {
		return high
	}
	return likely
}
