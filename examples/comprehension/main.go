// Comprehension measures how well a language model reads GCF beside JSON. It asks the same questions
// in each format, and scores the replies against answers computed from the data. The data is your
// own JSON files, or else a graph of 500 symbols and 200 edges.
//
// The model is any command that reads a prompt on standard input and prints its reply:
//
//	go run ./examples/comprehension -json issues.json -- ollama run llama3.2
//	go run ./examples/comprehension -- ollama run llama3.2
//	go run ./examples/comprehension -save prompts
//
// A command that fails or prints nothing ends the run, and is not scored.
//
// # Questions about a file
//
// A file holds one JSON value, in UTF-8 or in UTF-16 with a byte order mark, and is sent without
// indentation or needless escapes. If References has nothing to share, its payload is that of Dense
// and is not asked about again. Four kinds of question take turns, as far as the file has them:
//
//   - value: one that every format has in place
//   - count: the length of a list, which a table states and JSON leaves to be counted
//   - definition: a value that References has moved into a definition, such as $1
//   - prefix: a string that References writes with a prefix, such as $0/41/events
//
// A row is named by a member that differs in every row. Without one, only the first three items and
// the last are asked about. An answer is one line of at most 120 characters. True, false, null, 0
// and 1 are easy to guess, and so come last.
//
// # Questions about the graph
//
// The six questions are the number of symbols, of edges and of targets, the name and the kind of the
// best-scored symbol, and the types of edge. Each is asked about GCF and about compact JSON, with the
// items in the same order. The header of a GCF graph states the first two answers. The twelve prompts
// are long: a local model needs a context of 32,000 tokens.
//
// # Scoring
//
// The scorer reads what follows the last "ANSWER:", or else the last paragraph, and ignores Markdown
// and a plain sentence around the answer. A reply that has the true answer among others, as in
// "166 or 167", is unclear and earns no point, so read it.
//
// For a file, a string must be whole and in its own case, so $0/41 is wrong for a URL; 1,250 and
// 1250.0 are the same number. For the graph, case and the order of a list do not matter, fn stands
// for function, and a name may lack its package.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"github.com/gcfgen/gcfgen/examples/internal/model"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type config struct {
	model     model.Command
	files     []string
	questions int
	seed      uint64
	saveDir   string
}

// An exam is one value in several formats, and the questions to ask about each.
type exam struct {
	file      string // empty for the graph
	folder    string // for its files, below the directory of -save
	subject   string // the first line of each prompt
	formats   []format
	questions []question
}

type format struct {
	name    string
	payload []byte
}

func main() {
	var c config
	flag.Func("json", "ask about this JSON `file` in place of the graph; may be repeated", func(name string) error {
		c.files = append(c.files, name)
		return nil
	})
	flag.IntVar(&c.questions, "questions", 8, "the `number` of questions about each JSON file")
	flag.Uint64Var(&c.seed, "seed", 1, "the `number` that chooses the graph, or the questions about a file")
	flag.DurationVar(&c.model.Timeout, "timeout", 5*time.Minute, "how long to wait for each reply")
	flag.StringVar(&c.saveDir, "save", "", "write each prompt, true answer and reply to this `directory`")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: comprehension [flags] -- command [arguments]\n       comprehension [flags] -save directory\n\n"+
			"The command gets a prompt on standard input, and must print a model's reply. It runs twelve times\n"+
			"for the graph, and up to three times for each question about a file.")
		flag.PrintDefaults()
	}
	flag.Parse()
	c.model.Args = flag.Args()
	if len(c.model.Args) == 0 && c.saveDir == "" {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := c.run(ctx, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "comprehension:", err)
		os.Exit(1)
	}
}

func (c config) run(ctx context.Context, out io.Writer) error {
	exams, err := c.exams()
	if err != nil {
		return err
	}
	for _, e := range exams {
		if e.file != "" {
			fmt.Fprintln(out, e.file)
		}
		for i, f := range e.formats {
			if i > 0 && string(f.payload) == string(e.formats[i-1].payload) {
				fmt.Fprintf(out, "%s: not asked, since the payload is that of %s\n\n", f.name, e.formats[i-1].name)
				continue
			}
			if err := c.examine(ctx, out, e, f); err != nil {
				return err
			}
		}
	}
	return nil
}

// exams reads every file first, so that a bad one costs no call of the model.
func (c config) exams() ([]exam, error) {
	if len(c.model.Args) > 0 && strings.EqualFold(filepath.Ext(c.model.Args[0]), ".json") {
		return nil, fmt.Errorf("%s stands where the model's command belongs; put -json before each file", c.model.Args[0])
	}
	if len(c.files) == 0 {
		e, err := graphExam(c.seed)
		return []exam{e}, err
	}
	if c.questions < 1 {
		return nil, errors.New("-questions must be at least 1")
	}
	var exams []exam
	for i, name := range c.files {
		e, err := fileExam(name, c.seed, c.questions)
		if err != nil {
			return nil, err
		}
		e.folder = fmt.Sprintf("%d-%s", i+1, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
		exams = append(exams, e)
	}
	return exams, nil
}

// examine asks each question about one payload. A command that fails ends the run, since a broken
// setup must not pass for a model's mistake.
func (c config) examine(ctx context.Context, out io.Writer, e exam, f format) error {
	width := 16
	for _, q := range e.questions {
		width = max(width, len(f.name)+1+len(q.name))
	}
	tally := make(map[verdict]int)
	for _, q := range e.questions {
		id, prompt, truth := f.name+"-"+q.name, q.prompt(e.subject, f.payload), strings.Join(q.truth, ", ")
		if err := errors.Join(c.save(e, id+".prompt", prompt), c.save(e, id+".truth", truth+"\n")); err != nil {
			return err
		}
		if len(c.model.Args) == 0 {
			continue
		}
		reply, err := c.model.Ask(ctx, prompt)
		if err != nil {
			return fmt.Errorf("%s: %w", id, err)
		}
		if err := c.save(e, id+".reply", reply); err != nil {
			return err
		}
		v := q.score(reply)
		tally[v]++
		fmt.Fprintf(out, "%-*s %-8s want %s; got %.*q\n", width, id, v, truth, longestAnswer, answer(reply))
	}
	size := fmt.Sprintf("the payload has %d bytes, about %d tokens", len(f.payload), gcf.EstimateTokens(f.payload))
	if len(c.model.Args) == 0 {
		_, err := fmt.Fprintf(out, "%s: %d prompts in %s; %s\n", f.name, len(e.questions), filepath.Join(c.saveDir, e.folder), size)
		return err
	}
	_, err := fmt.Fprintf(out, "%s: %d of %d right, %d unclear; %s\n\n", f.name, tally[right], len(e.questions), tally[unclear], size)
	return err
}

func (c config) save(e exam, name, text string) error {
	if c.saveDir == "" {
		return nil
	}
	dir := filepath.Join(c.saveDir, e.folder)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)
}
