package generator_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// invented is a type expression, and what decides where it may stand.
type invented struct {
	src     string
	pointer bool // or an interface: it can neither have methods nor be embedded
	size    int  // roughly, how many fields a value has
	keyed   bool // two keys must not meet by embedding
	// needsAddress marks a marshaler on a pointer, which encoding/json skips in a map value.
	needsAddress bool
}

// inventor writes the random declarations of one package.
type inventor struct {
	*rand.Rand
	lib      string // the qualifier for package lib
	src      strings.Builder
	declared []invented
}

func (in *inventor) oneIn(n int) bool { return in.IntN(n) == 0 }

func (in *inventor) pick(choices string) string {
	all := strings.Fields(choices)
	return strings.ReplaceAll(all[in.IntN(len(all))], "lib.", in.lib)
}

// declare adds n types, some of them unexported, each of which may use those before it.
func (in *inventor) declare(prefix string, n int) {
	for i := range n {
		name := fmt.Sprint(prefix, i)
		if in.oneIn(4) {
			name = strings.ToLower(name)
		}
		var t invented
		switch in.IntN(8) {
		case 0:
			t = in.expression(2)
			fmt.Fprintf(&in.src, "type %s = %s\n\n", name, t.src)
		case 1:
			t = in.composite(2)
			in.define(name, t)
		case 2:
			t = invented{src: in.pick("bool bool string int8 uint float64")}
			in.define(name, t)
		default:
			t = in.object(2, name)
			in.define(name, t)
		}
		t.src = name
		in.declared = append(in.declared, t)
	}
}

func (in *inventor) define(name string, t invented) {
	fmt.Fprintf(&in.src, "type %s %s\n\n", name, t.src)
	if t.pointer {
		return
	}
	switch in.IntN(10) {
	case 0:
		fmt.Fprintf(&in.src, "func (v %s) IsZero() bool { return %sContrary(&v) }\n\n", name, in.lib)
	case 1:
		fmt.Fprintf(&in.src, "func (v *%s) IsZero() bool { return %sContrary(v) }\n\n", name, in.lib)
	}
}

func (in *inventor) expression(depth int) invented {
	switch n := in.IntN(10); {
	case n < 3 && depth > 0:
		return in.composite(depth - 1)
	case n < 6:
		return in.named()
	case n < 7:
		return invented{src: in.pick("bool lib.Flag lib.Switch")}
	case in.oneIn(8):
		return invented{src: in.pick("any any lib.Zeroer"), pointer: true}
	}
	return invented{src: in.pick(`string int int8 int64 uint8 uint64 uintptr float32 float64 []byte []lib.Octet
		lib.Name lib.Count lib.Ratio lib.Raw lib.Number lib.Time lib.Hex struct{}`)}
}

// named returns a type that has a name, so that it may be embedded.
func (in *inventor) named() invented {
	if len(in.declared) > 0 && !in.oneIn(8) {
		if t := in.declared[in.IntN(len(in.declared))]; t.size < 40 {
			return t
		}
	}
	src := in.pick("lib.Flag lib.Name lib.Hex lib.Pair lib.Time lib.Secret")
	return invented{src: src, needsAddress: strings.HasSuffix(src, "Secret")}
}

func (in *inventor) composite(depth int) invented {
	e := in.expression(depth)
	switch in.IntN(8) {
	case 0, 1:
		return invented{src: "*" + e.src, pointer: true}
	case 2:
		return invented{src: fmt.Sprintf(in.pick("[]%s []%s lib.List[%s]"), e.src)}
	case 3:
		return invented{src: fmt.Sprintf("[%d]%s", in.IntN(3), e.src), size: 2 * e.size, needsAddress: e.needsAddress}
	case 4:
		if e.needsAddress {
			e.src = "*" + e.src
		}
		return invented{src: "map[" + in.pick("string string int8 uint64 lib.Name lib.Count lib.Hex") + "]" + e.src}
	case 5:
		return invented{src: in.lib + "Box[" + e.src + "]", size: e.size + 1, needsAddress: e.needsAddress}
	}
	return in.object(depth, "")
}

// object returns a struct, which may refer to itself if it is to have a name.
// Its members draw on few names, so that they clash with embedded ones.
func (in *inventor) object(depth int, self string) invented {
	var (
		t      invented
		fields []string
		taken  = map[string]bool{}
	)
	// Among all types, few kinds would ever meet in the one condition that omitzero makes.
	narrow := in.oneIn(3)
	for range in.IntN(7) {
		name, f, tag := in.pick("A B C D E F G H a b"), in.expression(depth), in.tag()
		if narrow {
			f = invented{src: in.pick("bool lib.Flag lib.Switch lib.Name float64 []int [1]lib.Flag")}
		}
		field := name + " " + f.src
		switch n := in.IntN(20); {
		case n < 3:
			f = in.named()
			name, field = strings.TrimPrefix(f.src, "lib."), fmt.Sprintf(in.pick("%s %s *%s"), f.src)
			if f.keyed || f.pointer {
				continue
			}
		case n == 3 && self != "":
			field = name + " " + in.pick("* [] []* map[string]*") + self
		case n == 4:
			name = in.pick("a b _")
			field = name + " " + in.pick("func() [0]func() complex64 [2][]int")
		case n == 5:
			field, tag = name+" chan int", `json:"-"`
		}
		if !taken[name] {
			taken[name] = true
			fields = append(fields, field+" `"+tag+"`")
			t.size += f.size + 1
			t.needsAddress = t.needsAddress || f.needsAddress
		}
	}
	if self != "" && in.oneIn(8) {
		t.keyed = true
		fields = append(fields, "Key string `gcf:\",key\"`")
	}
	t.src = "struct { " + strings.Join(fields, "; ") + " }"
	return t
}

func (in *inventor) tag() string {
	var text string
	if in.oneIn(4) {
		text = in.pick("A B x y x.y 1 - x>y")
	}
	if in.oneIn(3) {
		text += ",omitempty"
	}
	if in.oneIn(2) {
		text += ",omitzero"
	}
	if in.oneIn(8) {
		text += ",string"
	}
	return fmt.Sprintf("json:%q", text)
}
