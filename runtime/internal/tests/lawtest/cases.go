package lawtest

//go:generate go tool gcfgen
type (
	// Cased has names that a payload may spell in another case.
	Cased struct {
		ID   int    `json:"id" gcf:",required"`
		URL  string `json:"URL"`
		Path string `json:"url"`
		Kilo []int  `json:"k"`
		Rows []struct {
			N int `json:"n"`
			M int `json:"m"`
		} `json:"rows"`
	}

	// CasedDeep has a name twice, at two depths, which the dialects try in different orders.
	CasedDeep struct {
		Address
		Town string `json:"CITY"`
	}

	// CasedByTag has the options that only encoding/json/v2 knows.
	CasedByTag struct {
		Exact int            `json:"exact,case:strict"`
		Loose int            `json:"lo_ose,case:ignore"`
		Rest  map[string]int `json:",embed"`
	}
)
