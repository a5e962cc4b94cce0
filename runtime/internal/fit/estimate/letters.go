package estimate

// The chances in this file are a least-squares fit to the tokenizer's count for each word of JSON
// files, their GCF, source code, prose and random hashes. None of it is from ../shared.

// chance is the price of a letter: base, and weight times its entry in letterPairs.
type chance struct{ base, weight int32 }

var (
	secondLetter   = chance{0, 830}
	secondCapital  = chance{0, 550}
	inCapitals     = chance{200, 920}
	inHashCapitals = chance{540, 160} // a hash is a word that follows a digit
	afterCapitals  = chance{640, 370}
)

// The chances of the small letters from a word's third on. The last one holds for all that remain.
var (
	inWord     = []chance{{0, 1000}, {0, 1000}, {0, 1000}, {0, 2250}, {0, 2250}, {0, 2250}, {20, 4430}}
	afterSpace = []chance{{0, 490}} // the vocabulary has most words with a space before them
	inHash     = []chance{{150, 860}}
)

// The ninths of a token that each of marks, and then a tab, adds to the word that it leads.
const (
	leadsSmall   = "968377016556203644586763990877881"
	leadsCapital = "979997858998616795769876890999996"
)

// letterPairs has the tenths of a token that a letter adds, in the row of the letter before it.
// So the second digit of the first row is for "ab".
var letterPairs = [26]string{
	"31104306032001806120120000", // a
	"04140504103032039316035409", // b
	"04240470180036047020143506", // c
	"12310332162244134302124423", // d
	"02013011544100310000112015", // e
	"04330126094244178231075317", // f
	"34660922067142398111127835", // g
	"13531747168404045140165544", // h
	"12000108622110002100714050", // i
	"46582448461496478907587939", // j
	"15940325355255499726744959", // k
	"06500200156155009600056718", // l
	"01550605244210203615074624", // m
	"05001102121011118600025515", // n
	"00105025001100018011030145", // o
	"07420251071026015000012516", // p
	"66349995697059766663059979", // q
	"06010006081100022110013609", // r
	"27010021040051113300111605", // s
	"01260270056214109011153207", // t
	"00110134065000409000566324", // u
	"05680736165635256678475577", // v
	"07850890166260039105662448", // w
	"06244698299714919753679466", // x
	"69274909388523108623761695", // y
	"09861683367747039869285464", // z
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
