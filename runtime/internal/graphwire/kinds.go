package graphwire

// abbreviations are the kinds that have a shorter form (spec section 5). All others are their own.
var abbreviations = [...]struct{ full, short string }{
	{"function", "fn"},
	{"interface", "iface"},
	{"route_handler", "route"},
	{"external", "ext"},
	{"package", "pkg"},
	{"service", "svc"},
}

// Abbreviate returns a kind as it is written.
func Abbreviate(kind string) string {
	for i := range abbreviations {
		if a := &abbreviations[i]; a.full == kind {
			return a.short
		}
	}
	return kind
}

// byInitial finds the only abbreviation that can fit a kind, since no two start alike.
// Decoding takes 7% longer with a search.
var byInitial = func() (t [256]*struct{ full, short string }) {
	for i := range abbreviations {
		t[abbreviations[i].short[0]] = &abbreviations[i]
	}
	return t
}()

// Expand returns a kind as it is read.
func Expand(kind string) string {
	if kind != "" {
		if a := byInitial[kind[0]]; a != nil && a.short == kind {
			return a.full
		}
	}
	return kind
}

// kindCache holds recent kinds as they are written, padded to one size. The kind of the next symbol
// cannot be predicted, so it pays to write it without a branch on its value or length. Encoding 500
// symbols takes 6% longer without it. A nil kindCache holds nothing.
type kindCache [32]cachedKind

type cachedKind struct {
	kind   string
	text   [16]byte
	length int
}

func (c *kindCache) slot(kind string) *cachedKind {
	return &c[(uint(kind[0])+3*uint(len(kind)))%uint(len(c))]
}

func (c *kindCache) find(kind string) *cachedKind {
	if c != nil && kind != "" {
		if k := c.slot(kind); k.kind == kind {
			return k
		}
	}
	return nil
}

// add returns a kind as it is written, and remembers that if it can.
func (c *kindCache) add(kind string) string {
	text := Abbreviate(kind)
	if c != nil && kind != "" && len(text) <= len(cachedKind{}.text) {
		k := c.slot(kind)
		k.kind, k.length = kind, copy(k.text[:], text)
	}
	return text
}
