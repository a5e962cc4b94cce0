package estimate

import "unicode/utf8"

// script has the hundredths of a token that a character adds to its piece, in everyday text and in
// random words. It reaches from first to the next script.
type script struct {
	first        rune
	likely, high int
}

// Only the first two bytes of a character are looked at, so from U+0800 a script starts at a multiple of 64.
var scripts = []script{
	{0x0080, 0, 50},     // signs of Latin-1
	{0x00C0, 60, 150},   // accented Latin
	{0x0180, 120, 200},  // phonetic letters, combining accents
	{0x0380, 26, 150},   // Greek capitals
	{0x03AC, 26, 90},    // Greek
	{0x03CF, 60, 200},   // Greek symbols, Coptic, rare Cyrillic capitals
	{0x0410, 17, 90},    // Cyrillic capitals
	{0x0430, 17, 70},    // Cyrillic
	{0x0450, 17, 110},   // Cyrillic beyond Russian
	{0x0460, 60, 200},   // rarer Cyrillic
	{0x0530, 20, 130},   // Armenian
	{0x0590, 100, 200},  // Hebrew points
	{0x05D0, 20, 85},    // Hebrew
	{0x05EB, 20, 200},   // Yiddish ligatures, Arabic signs
	{0x0621, 20, 90},    // Arabic
	{0x063B, 20, 200},   // rare Arabic letters
	{0x0640, 20, 80},    // Arabic
	{0x064B, 20, 190},   // Arabic points, and the letters of other languages
	{0x0700, 180, 200},  // Syriac, Thaana
	{0x0800, 300, 300},  // a token for each byte
	{0x0900, 24, 125},   // Devanagari to Gujarati
	{0x0B00, 24, 150},   // Odia
	{0x0B80, 24, 135},   // Tamil to Sinhala
	{0x0E00, 38, 110},   // Thai
	{0x0E80, 170, 270},  // Lao, Tibetan
	{0x1000, 30, 160},   // Myanmar, Georgian
	{0x1100, 200, 300},  // Ethiopic and rarer scripts
	{0x1780, 55, 150},   // Khmer
	{0x1800, 280, 300},  // Mongolian and rarer scripts
	{0x1E80, 20, 150},   // Vietnamese
	{0x1F00, 180, 300},  // ancient Greek
	{0x2000, 0, 60},     // dashes and quotation marks
	{0x2040, 70, 200},   // symbols
	{0x3000, 70, 150},   // CJK punctuation
	{0x3040, 55, 110},   // kana
	{0x3100, 280, 300},  // rare Han
	{0x4E00, 70, 230},   // Han
	{0xA000, 300, 300},  // Yi and rarer scripts
	{0xAC00, 45, 230},   // Hangul
	{0xD7C0, 280, 300},  // private use
	{0xF000, 160, 200},  // more private use, presentation forms
	{0xFE00, 10, 120},   // variation selectors, full-width forms
	{0x10000, 290, 300}, // historic scripts, mathematical letters
	{0x1F000, 110, 220}, // emoji
	{0x20000, 290, 300}, // rare Han
}

func (m *machine) priceScripts(high bool) {
	at := 0
	for r := scripts[0].first; r <= utf8.MaxRune; r += stride(r) {
		for at+1 < len(scripts) && scripts[at+1].first <= r {
			at++
		}
		price := scripts[at].likely
		if high {
			price = scripts[at].high
		}
		encoded := string(r)
		if utf8.ValidRune(r) {
			m.pairs[encoded[0]][encoded[1]] = uint8(price * pairScale / 100)
		}
	}
}

// stride returns how many characters share their first two bytes with r.
func stride(r rune) rune { return 1 << (6 * (len(string(r)) - 2)) }
