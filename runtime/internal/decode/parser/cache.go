package parser

import "strings"

// Resolving a header costs as much as reading several rows, and a program sees the same headers
// again and again. So a table is kept under its outline, also for later payloads. Without that, two pull
// requests take nearly three times the instructions to decode. A table has its own copy of all its text.
const (
	cacheSize  = 1 << 20 // the bytes beyond which a new header empties the cache
	tableSize  = 768     // about what a table takes, besides the text and the columns
	columnSize = 192
)

// tableCache holds a table for each outline. More follow through table.next, if the outline has been in use
// twice at once, in both profiles, or both with and without keys.
type tableCache struct {
	byOutline map[string]*table
	size      int
}

// acquire returns the resolved form of the header whose text starts at i, with its constants.
func (p *Parser) acquire(i int, keyed bool) *table {
	outline := p.outline(i)
	t := p.tables.byOutline[outline]
	for t != nil && (t.busy || t.keyed != keyed || t.profile != p.Profile || t.entries > p.config.MaxColumns || t.levels > p.config.MaxDepth) {
		t = t.next
	}
	// Each document pays for the paths, so that earlier ones have no say in whether it is within its quota.
	if t == nil || t.payload != p.payload && !p.Spend(stepCost*len(t.objects)) {
		t = &table{outline: strings.Clone(outline), keyed: keyed, profile: p.Profile, identity: none, group: none}
		repairs := p.repairCount
		p.resolve(t, i)
		// Whether a column may have "@" depends on the payload's header.
		if p.err == nil && !t.identified && p.repairCount == repairs {
			p.tables.add(t)
		}
	}
	if p.err == nil {
		p.fillConstants(t)
	}
	return t
}

func (all *tableCache) add(t *table) {
	if all.byOutline == nil || all.size+t.size() > cacheSize {
		*all = tableCache{byOutline: make(map[string]*table)}
	}
	t.next, all.byOutline[t.outline] = all.byOutline[t.outline], t
	all.size += t.size()
}

func (t *table) size() int { return tableSize + 2*len(t.outline) + columnSize*len(t.template) }

// install ties t to the current document.
func (p *Parser) install(t *table) {
	if t.payload == p.payload {
		return
	}
	t.payload, t.packed, t.spare, p.tablesUsed = p.payload, nil, none, p.tablesUsed+t.size()
	for _, o := range t.objects {
		t.template[o.slot].N = p.listNumber(o.list)
	}
}

// release ends the use of t, and with it the scope of the inline and shared schemas of its columns.
func (t *table) release() {
	if t.attached {
		for i := range t.columns {
			t.columns[i].forgetSchemas()
		}
		for _, c := range t.apart {
			c.forgetSchemas()
		}
	}
	t.busy, t.attached, t.apart = false, false, nil
}

func (c *column) forgetSchemas() {
	if c.shared != nil {
		c.shared.release()
	}
	c.shared, c.inline = nil, schema{}
}
