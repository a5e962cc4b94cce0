package fit_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
)

// Words that the tokenizer's vocabulary lacks, though their letters follow each other as in common ones.
var rareWords = map[string]string{
	"drugs": `atorvastatin levothyroxine lisinopril amlodipine metoprolol omeprazole gabapentin sertraline montelukast escitalopram
		rosuvastatin bupropion furosemide pantoprazole trazodone tamsulosin meloxicam clopidogrel carvedilol duloxetine venlafaxine
		adalimumab pembrolizumab ustekinumab dupilumab ocrelizumab tofacitinib ibrutinib osimertinib apixaban empagliflozin
		tirzepatide hydrochlorothiazide sulfamethoxazole ezetimibe quetiapine aripiprazole levetiracetam ondansetron valacyclovir`,
	"brands":  `xeljanz otezla skyrizi ozempic eliquis keytruda humira stelara opdivo biktarvy taltz zyrtec vyvanse enbrel ocrevus entyvio`,
	"species": `pseudomonas aeruginosa saccharomyces cerevisiae caenorhabditis arabidopsis thaliana xenopus laevis danio rerio quercus robur oncorhynchus mykiss`,
	"places": `llanfairpwllgwyngyll ystradgynlais pwllheli eyjafjallajokull qeqertarsuaq ittoqqortoormiit tlaquepaque xochimilco whakatane
		paraparaumu ouagadougou antananarivo thiruvananthapuram szczebrzeszyn jyvaskyla umhlanga oaxaca tehuantepec iqaluit`,
	"pointed Hebrew": `הַיֶּלֶד הָלַךְ לְבֵית הַסֵּפֶר בַּבֹּקֶר וְקָרָא סִפּוּר יָפֶה עִם הַמּוֹרָה שֶׁלּוֹ`,
	"pointed Arabic": `ذَهَبَ الْوَلَدُ إِلَى الْمَدْرَسَةِ صَبَاحًا وَقَرَأَ قِصَّةً جَمِيلَةً مَعَ مُعَلِّمِهِ`,
	"Russian drugs":  `аторвастатин левотироксин лизиноприл амлодипин метопролол омепразол габапентин эсциталопрам фуросемид`,
}

var alphabets = map[string]string{
	"DNA":         "acgt",
	"RNA":         "acgu",
	"DNA of AT":   "at",
	"protein":     "acdefghiklmnpqrstvwy",
	"letters":     "abcdefghijklmnopqrstuvwxyz",
	"consonants":  "bcdfghjklmnpqrstvwxz",
	"vowels":      "aeiou",
	"hexadecimal": "0123456789abcdef",
	"base64":      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
	"both cases":  "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
	"passwords":   "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
	"marks":       "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
	"accents":     "aeioulnrstàáâäåçèéêíñóöøúüýčěłőřšž",
}

// requireHigh checks High on texts of such words, in each case and after each separator.
func requireHigh(t *testing.T, name string, words int, word func() string) {
	t.Helper()
	lowest := 100.0
	for _, spell := range []func(string) string{strings.Clone, strings.ToUpper, capitalize} {
		for _, separator := range []string{" ", "\n", "|", ","} {
			var text []byte
			for range words {
				text = append(append(text, spell(word())...), separator...)
			}
			high, actual := fit.HighEstimate(text), must(o200k.Count(string(text)))
			lowest = min(lowest, float64(high)/float64(actual))
			if high < actual {
				t.Errorf("%s: High is %d for %d tokens of %.30q", name, high, actual, text)
			}
		}
	}
	t.Logf("%s: High is at least %.2f times the count", name, lowest)
}

func capitalize(word string) string {
	letters := []rune(word)
	letters[0] = unicode.ToUpper(letters[0])
	return string(letters)
}

func randomWord(r *rand.Rand, alphabet []rune, length int) string {
	word := make([]rune, length)
	for i := range word {
		word[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(word)
}

func TestHighCoversRareWords(t *testing.T) {
	for name, list := range rareWords {
		words, next := strings.Fields(list), 0
		requireHigh(t, name, len(words), func() string {
			next++
			return words[next%len(words)]
		})
	}
}

func TestHighCoversSequences(t *testing.T) {
	for name, alphabet := range alphabets {
		r := rand.New(rand.NewPCG(1, 1))
		for _, length := range []int{3, 5, 8, 20, 100} {
			requireHigh(t, name, 1500/length, func() string { return randomWord(r, []rune(alphabet), length) })
		}
	}
}

func TestHighCoversEveryScript(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, part := range []struct{ first, end, step rune }{{0x80, 0x800, 16}, {0x800, 0x3400, 128}, {0x3400, 0xF000, 1024}, {0xF000, 0x10000, 256}, {0x10000, 0x21000, 1024}} {
		for first := part.first; first < part.end; first += part.step {
			var alphabet []rune
			for c := first; c < first+part.step; c++ {
				if unicode.IsGraphic(c) {
					alphabet = append(alphabet, c)
				}
			}
			var text []byte
			for i := 0; i < 60 && len(alphabet) > 0; i++ {
				text = append(append(text, randomWord(r, alphabet, 2+i%12)...), " \n|"[i%3])
			}
			if high, actual := fit.HighEstimate(text), must(o200k.Count(string(text))); high < actual {
				t.Errorf("from %U: High is %d for %d tokens", first, high, actual)
			}
		}
	}
}

func TestTheDefaultBudgetHolds(t *testing.T) {
	const budget = 3000
	r := rand.New(rand.NewPCG(1, 1))
	for name, list := range rareWords {
		words, rows := strings.Fields(list), make([]string, 400)
		for i := range rows {
			for range 10 {
				rows[i] += words[r.IntN(len(words))] + " "
			}
		}
		page := must(gcf.Marshal(rows, gcf.Budget(budget, nil)))
		actual := must(o200k.Count(string(page)))
		t.Logf("%s: %d tokens", name, actual)
		if actual > budget || !must(gcf.Inspect(page)).Cut {
			t.Errorf("%s: want a cut page of at most %d tokens, got %d", name, budget, actual)
		}
	}
}
