package estimate

// words makes the states within a word, which is any capitals and then any small letters.
func (b builder) words() {
	b.tail(b.after(wideLetter), inWord[:1])
	b.head(b.fresh, inWord, inCapitals)
	b.after(capital)[small].next = b.tail(b.newState(), inCapitalized)
}

// startWords lets a letter after s begin a word at that price, which goes on with chances of its own.
func (b builder) startWords(s *state, price int32, inTail []chance, inCapitals chance) {
	s[small] = step{next: b.newState(), price: price}
	s[capital] = step{next: b.newState(), price: price}
	s[wideLetter].price = price
	b.head(s, inTail, inCapitals)
}

// beforeKey returns a state in which a letter starts what is probably a key of JSON. Keys are commoner
// words than values are, and overpricing one that every row repeats would make JSON look too dear.
func (b builder) beforeKey() *state {
	b.chance -= b.keyDiscount
	s := b.newState()
	b.startWords(s, token, inWord, inCapitals)
	s[capital].next[small].next = b.tail(b.newState(), inCapitalized)
	// The next word of a key in camel case is part of the key too.
	for _, first := range []class{small, capital} {
		for at := s[first].next[small].next; at[capital] != s[capital]; at = at[small].next {
			at[capital] = s[capital]
		}
	}
	return s
}

// head completes the states that a letter leads to from before.
func (b builder) head(before *state, inTail []chance, inCapitals chance) {
	first, firstCapital, capitals := before[small].next, before[capital].next, b.newState()
	first[small] = b.letter(b.tail(b.newState(), inTail), secondLetter, secondRare)
	firstCapital[small] = b.letter(first[small].next, secondLetter, secondRareCapital)
	firstCapital[capital] = b.letter(capitals, secondCapital, secondRareCapital)
	capitals[capital] = b.letter(capitals, inCapitals, inRareCapitals)
	capitals[small] = b.letter(b.tail(b.newState(), inHash), afterCapitals, afterCapitals)
	for _, s := range []*state{first, firstCapital, capitals} {
		s[wideLetter].price = 0
	}
}

// tail makes s the first of a chain of states, one for each chance, and returns it.
func (b builder) tail(s *state, chances []chance) *state {
	next := s
	if len(chances) > 1 {
		next = b.tail(b.newState(), chances[1:])
	}
	s[small] = b.letter(next, chances[0], inRareWord)
	s[wideLetter].price = 0
	return s
}

func (b builder) letter(next *state, c, ifRare chance) step {
	if b.rare {
		c = ifRare
	}
	return step{next: next, price: c.base, weight: (b.raise(c.weight) + pairScale/2) / pairScale}
}

// leads lets a lone mark or tab be the start of a word.
func (b builder) leads() {
	price := func(ninths byte) int32 { return min(token, b.raise(int32(ninths-'0')*token/9)) }
	for c := range tab + 1 {
		b.after(c)[small].price = price(leadsSmall[c])
		b.after(c)[capital].price = price(leadsCapital[c])
	}
}

func (b builder) raise(chance int32) int32 { return chance * (100 + b.chance) / 100 }
