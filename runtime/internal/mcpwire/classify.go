package mcpwire

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// add makes a part of a block, unless only the user sees that. Just the text blocks of a converted tool
// can hold a value: a resource is a document, an error is for people too, and a typed handler's own
// content is as it wants it.
func (c *call) add(at int, label, text string) {
	block := Split(label)
	audience := Split(Split(block.Get("annotations")).Get("audience"))
	if audience != nil && !slices.ContainsFunc(audience, func(m Member) bool { return unquote(m.Value) == "assistant" }) {
		return
	}
	p := &part{from: at, to: at + 1, label: label, own: text, text: text}
	if c.server.kind == converted && !c.isError && block.Get("resource") == "" {
		value, regular := minify(text)
		if value == "" {
			// JSON that a server has truncated often ends in words that say so. A selection must still see it.
			if open, closed := firstContainer(trimmed(text)); !closed {
				value = open
			}
		}
		p.json, p.verbatim = value, value != "" && (!regular || c.verbatim || c.readsDocument(text))
	}
	c.parts = append(c.parts, p)
}

// classify settles what becomes of the structured content.
func (c *call) classify(structured *any, blocks int) error {
	value, err := c.structuredJSON(*structured)
	switch {
	case err != nil:
		return err
	case value == "" && c.settings.KeepStructured:
		*structured = c.asStructured()
	case value == "":
		*structured = nil // an SDK may send a nil map as null
	case c.isError || c.verbatim && !c.DropsStructured() || c.server.kind == typed || blocks > 0 && !c.partsRepeat(value):
		// A host shows the model the one or the other, and we cannot tell which.
		c.structured = &part{own: value, text: value, json: value, verbatim: true}
		for _, p := range c.parts {
			p.verbatim = p.out == nil
		}
	case c.DropsStructured():
		*structured = nil
		if blocks == 0 {
			c.parts = []*part{{own: value, text: value, json: value}}
		}
	}
	return nil
}

// isForApp reports whether the _meta of a tool or a result names the widget of an MCP App. That is a
// program, which reads the result as the server wrote it.
func isForApp(meta any) bool {
	members := Split(Marshal(meta))
	return members.Get("ui") != "" || members.Get("ui/resourceUri") != "" || members.Get("openai/outputTemplate") != ""
}

var (
	// A tool that returns the text of whatever file it is given: read_file, fsReadTextFile, file_read.
	fileReader = regexp.MustCompile(`(?i)(^|[^a-z])((read|cat|view|open)(.*[^a-z]|text)?file|file.?read)|(?-i:Read(Text)?File)`)
	// The name of a file that is likely to hold JSON, as a word or at the end of a path: not the pattern *.json.
	jsonFile = regexp.MustCompile(`(?i)([\pL\pN\pM_)\]-]\.(\w*json\w?|ipynb|lock|har|map|webmanifest|avsc|tfstate|sarif|gltf|code-workspace)|(^|[\s/\\"'])\.\w+rc)(\.(bak|orig|old|example|dist))?($|[^\w./\\-])`)
	// An argument that names what a tool is to pass over.
	exclusion = regexp.MustCompile(`(?i)exclu|ignor`)

	// These only suggest a file: an argument that may name one, in a tool that does not list them, or a command that prints one.
	fileArgument = regexp.MustCompile(`(?i)(path|file|file_?name|uri)s?$`)
	fileLister   = regexp.MustCompile(`(?i)dir|tree|list|search|find|info`)
	printsFile   = regexp.MustCompile(`(^|[\s;&|(]|bin/)(cat|head|tail|git show|Get-Content)($|\s)|^file:`)
)

// readsDocument reports whether a call seems to return the text of a document, which a model may go on
// to edit or write back. Most files end in a line feed, but so does what Go's json.Encoder writes, so
// that only counts together with an argument that suggests a file.
func (c *call) readsDocument(text string) bool {
	if c.names == nil {
		c.names = new(fileNames)
		c.names.search("", valueOf(string(c.Request.Arguments)))
	}
	suggested := c.names.printed || c.names.argument && !fileLister.MatchString(c.Tool)
	return c.names.json || suggested && strings.HasSuffix(text, "\n") || fileReader.MatchString(c.Tool)
}

// fileNames is what the arguments of a call say of files.
type fileNames struct{ json, argument, printed bool }

func (f *fileNames) search(name string, argument any) {
	const longest = 4096 // of a path or a command; more is content
	switch v := argument.(type) {
	case map[string]any:
		for name, member := range v {
			f.search(name, member)
		}
	case []any:
		for _, element := range v {
			f.search(name, element)
		}
	case string:
		if len(v) <= longest && !exclusion.MatchString(name) {
			*f = fileNames{f.json || jsonFile.MatchString(v), f.argument || fileArgument.MatchString(name), f.printed || printsFile.MatchString(v)}
		}
	}
}

// joinRows makes one list of each run of neighbouring blocks that are labelled alike, and hold objects
// that start with the same name. That is how FastMCP sends a list.
func joinRows(parts []*part) (joined []*part) {
	for len(parts) > 0 {
		first, n := *parts[0], 1
		for n < len(parts) && isNextRow(parts[n-1], parts[n]) {
			first.to, n = parts[n].to, n+1
		}
		if n > 1 {
			first.json = listOf(parts[:n])
			first.own = join(parts[:n], "\n", func(p *part) string { return p.own })
			first.text = first.own
		}
		joined, parts = append(joined, &first), parts[n:]
	}
	return joined
}

func isNextRow(last, next *part) bool {
	name, _, isObject := strings.Cut(last.json, `":`)
	return isObject && name[0] == '{' && name != `{"`+cutMember && strings.HasPrefix(next.json, name+`":`) &&
		!last.verbatim && !next.verbatim && last.label == next.label && last.note == next.note && last.to == next.from &&
		json.Valid([]byte(last.json)) && json.Valid([]byte(next.json))
}
