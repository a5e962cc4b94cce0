package estimate

// The usual chances in this file are a least-squares fit to the tokenizer's count for each word of JSON
// files, their GCF, source code, prose and random hashes. None of it is from ../shared.

// chance is the price of a letter: base, and weight times its entry in letterPairs.
type chance struct{ base, weight int32 }

var (
	secondLetter   = chance{0, 830}
	secondCapital  = chance{10, 540}
	inCapitals     = chance{200, 930}
	inHashCapitals = chance{540, 150} // a hash is a word that follows a digit
	afterCapitals  = chance{630, 400}
)

// The chances of the small letters from a word's third on. The last one holds for all that remain.
var (
	inWord        = []chance{{0, 1000}, {0, 1000}, {0, 1000}, {20, 2610}, {20, 2610}, {20, 2610}, {20, 3500}}
	inCapitalized = []chance{{0, 990}, {0, 990}, {0, 990}, {0, 1290}, {0, 1290}, {0, 1290}, {0, 3360}}
	afterSpace    = []chance{{0, 460}} // the vocabulary has most words with a space before them
	inHash        = []chance{{140, 900}}
)

// The chances in words that the vocabulary lacks, which fall into pieces of about two letters.
var (
	secondRare        = chance{210, 420}
	secondRareCapital = chance{360, 300}
	inRareWord        = chance{450, 250}
	inRareCapitals    = chance{520, 200}
)

// The ninths of a token that each of marks, and then a tab, adds to the word that it leads.
const (
	leadsSmall   = "968387026556203644586763990978991"
	leadsCapital = "979997859998617795869977890999996"
)

// letterPairs has the tenths of a token that a letter adds, in the row of the letter before it.
// So the second digit of the first row is for "ab".
var letterPairs = [26]string{
	"21104305032001706120120000", // a
	"14141504103131039215034309", // b
	"04140570181035057020142507", // c
	"12310231163144134302124423", // d
	"12013011534100410000211014", // e
	"04330117094144169231065315", // f
	"34570822057132489110127835", // g
	"13431747167404035150164543", // h
	"22000008642110003110713050", // i
	"46682448461498478907687839", // j
	"25940416345266499726644959", // k
	"06510200157146009700056718", // l
	"00450615244211204615174524", // m
	"05001102120011118600025514", // n
	"00105025001100008011030144", // o
	"07320361061026014000013516", // p
	"75349995597049656553079879", // q
	"06010006071100032110013609", // r
	"27010031040041113300121615", // s
	"02150260055213108011152106", // t
	"00110133055000408000566333", // u
	"05770746076525246568384567", // v
	"07850890266260038204662447", // w
	"06243697299714929643579468", // x
	"89375909289522107713851585", // y
	"09861693457747059869275464", // z
}

func (m *machine) priceLetters() {
	for first, row := range letterPairs {
		for second, tenths := range []byte(row) {
			price := (tenths - '0') * (pairScale / 10)
			m.pairs['a'+first]['a'+second] = price
			m.pairs['A'+first]['a'+second] = price
			m.pairs['A'+first]['A'+second] = price
		}
	}
}
