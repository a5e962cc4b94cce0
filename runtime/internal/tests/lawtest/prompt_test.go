package lawtest

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestPromptsDecode(t *testing.T) {
	holdPrompt[newerSheet](t)
	holdPrompt[twinnedSheet](t)
	holdPrompt[retaggedSheet](t)
	holdPrompt[oddSheet](t)
	holdPrompt[Login](t)
	holdPrompt[Pin](t)
	holdPrompt[taggedSheet](t)
	holdPrompt[departedSheet](t)
	holdPrompt[embeddingSheet](t)
	holdPrompt[borrowedSheet](t)
	holdPrompt[keysSheet](t)
	holdPrompt[rawSheet](t)
	holdPrompt[omittedSheet](t)
	holdPrompt[quotedSheet](t)
	holdPrompt[dynamicSheet](t)
	holdPrompt[customSheet](t)
	holdPrompt[wideSheet](t)
	holdPrompt[Callers](t)
	holdPrompt[OddGraph](t)
	holdPrompt[ForeignGraph](t)
	holdPrompt[WalledGraph](t)
	holdPrompt[Atlas](t)
	holdPrompt[KeyedRow](t)
	holdPrompt[Scalars](t)
	holdPrompt[ScalarRows](t)
	holdPrompt[Order](t)
	holdPrompt[Orders](t)
	holdPrompt[Ledger](t)
	holdPrompt[Pair](t)
	holdPrompt[Points](t)
	holdPrompt[Nests](t)
	holdPrompt[Names](t)
	holdPrompt[Tree](t)
}

var (
	constantInHeader = regexp.MustCompile(`\]\{[^}"]*=`)
	// The first table of a prompt has two rows, and each attachment has its own names.
	singleRow    = regexp.MustCompile(`^[^{]*\[1:?\]\{`)
	reusedSchema = regexp.MustCompile(`\^\{|(?m)^ *\..* \[[1-9]\]\n +[^@ ]`)
)

func holdPrompt[T any, P codecFor[T]](t *testing.T) {
	t.Run(reflect.TypeFor[T]().Name(), func(t *testing.T) {
		for _, layout := range []gcf.Option{nil, gcf.Compact(), gcf.NoFlatten()} {
			prompt, err := gcf.Prompt[T](layout)
			if again, _ := gcf.Prompt[*T](layout); err != nil || again != prompt {
				t.Fatalf("got %v and\n%s\nand then\n%s", err, prompt, again)
			}
			example := strings.Split(prompt, "```\n")[1]
			err = P(new(T)).UnmarshalGCF([]byte(example))
			if err != nil || constantInHeader.MatchString(example) || singleRow.MatchString(example) || reusedSchema.MatchString(example) {
				t.Errorf("got %v for\n%s", err, example)
			}
		}
	})
}
