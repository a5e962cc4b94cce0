// Package codec puts gcfgen and its peers behind one interface.
//
// Each peer has its fastest setting that keeps three of gcfgen's promises:
// fields are written in order, map keys are sorted, and decoded strings do not
// alias the input. All append to the caller's buffer and none escapes HTML.
//
// Where the work still differs, the peer has less: sonic, goccy and msgp do not
// repair invalid UTF-8, and easyjson and msgp have no way to sort map keys.
package codec

import (
	"bytes"
	"encoding/json"

	"github.com/bytedance/sonic"
	sonicencoder "github.com/bytedance/sonic/encoder"
	goccy "github.com/goccy/go-json"
	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/buffer"
	"github.com/mailru/easyjson/jwriter"
	"github.com/tinylib/msgp/msgp"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
)

// An Encoder appends the encoding of v, a payload of a workload, to dst.
// It serves one goroutine.
type Encoder func(dst []byte, v any) ([]byte, error)

// A Codec encodes and decodes the payloads of the workloads that it covers.
type Codec struct {
	Name       string
	NewEncoder func() Encoder
	Decode     func(data []byte, v any) error

	syntheticOnly bool // it needs generated methods, which other projects' types lack
}

// Covers reports whether c can encode and decode w.
func (c Codec) Covers(w workload.Workload) bool { return !w.Real || !c.syntheticOnly }

// SonicIsNative reports whether sonic runs its own compiled code. On a Go
// version or processor that it does not support, it calls encoding/json.
const SonicIsNative = sonic.APIKind == sonic.UseSonicJSON

// All returns every codec, gcfgen's first.
func All() []Codec { return []Codec{GCF, Sonic, Goccy, easyJSON, Stdlib, messagePack} }

// GCF is the code that gcfgen generates.
var GCF = Codec{
	Name: "gcf",
	NewEncoder: stateless(func(dst []byte, v any) ([]byte, error) {
		return v.(interface{ AppendGCF([]byte) ([]byte, error) }).AppendGCF(dst)
	}),
	Decode: func(data []byte, v any) error {
		return v.(interface{ UnmarshalGCF([]byte) error }).UnmarshalGCF(data)
	},
}

// Sonic is github.com/bytedance/sonic.
var Sonic = Codec{
	Name: "sonic",
	NewEncoder: func() Encoder {
		// EncodeInto makes its argument escape; a variable per call would be an allocation.
		var out []byte
		return func(dst []byte, v any) ([]byte, error) {
			out = dst
			err := sonicencoder.EncodeInto(&out, v, sonicencoder.SortMapKeys|sonicencoder.NoValidateJSONMarshaler)
			return out, err
		}
	},
	// Unmarshal copies the input once and hands out substrings, as gcfgen does.
	Decode: sonic.Config{CaseSensitive: true, NoValidateJSONSkip: true}.Froze().Unmarshal,
}

// Goccy is github.com/goccy/go-json.
var Goccy = Codec{
	Name: "goccy",
	NewEncoder: streaming(func(out *appender) func(any) error {
		enc := goccy.NewEncoder(out)
		enc.SetEscapeHTML(false)
		options := []goccy.EncodeOptionFunc{goccy.DisableNormalizeUTF8()}
		return func(v any) error { return enc.EncodeWithOption(v, options...) }
	}),
	Decode: func(data []byte, v any) error {
		return goccy.UnmarshalWithOption(bytes.Clone(data), v, goccy.DecodeNoCopyString())
	},
}

// Stdlib is encoding/json.
var Stdlib = Codec{
	Name: "stdlib",
	NewEncoder: streaming(func(out *appender) func(any) error {
		enc := json.NewEncoder(out)
		enc.SetEscapeHTML(false)
		return enc.Encode
	}),
	Decode: json.Unmarshal,
}

var easyJSON = Codec{
	Name:          "easyjson",
	syntheticOnly: true,
	NewEncoder: func() Encoder {
		var w jwriter.Writer
		return func(dst []byte, v any) ([]byte, error) {
			w = jwriter.Writer{Buffer: buffer.Buffer{Buf: dst}, NoEscapeHTML: true}
			v.(easyjson.Marshaler).MarshalEasyJSON(&w)
			return w.BuildBytes()
		}
	},
	Decode: func(data []byte, v any) error { return easyjson.Unmarshal(data, v.(easyjson.Unmarshaler)) },
}

var messagePack = Codec{
	Name:          "msgp",
	syntheticOnly: true,
	NewEncoder: stateless(func(dst []byte, v any) ([]byte, error) {
		return v.(msgp.Marshaler).MarshalMsg(dst)
	}),
	Decode: func(data []byte, v any) error {
		_, err := v.(msgp.Unmarshaler).UnmarshalMsg(data)
		return err
	},
}

func stateless(encode Encoder) func() Encoder {
	return func() Encoder { return encode }
}

// streaming adapts a codec that can reuse a buffer only through an io.Writer.
func streaming(open func(*appender) func(any) error) func() Encoder {
	return func() Encoder {
		var out appender
		encode := open(&out)
		return func(dst []byte, v any) ([]byte, error) {
			out = dst
			err := encode(v)
			return out, err
		}
	}
}

type appender []byte

func (a *appender) Write(p []byte) (int, error) {
	*a = append(*a, p...)
	return len(p), nil
}

// EncodeAll returns the encoding of each payload.
func (c Codec) EncodeAll(payloads []any) ([][]byte, error) {
	encode := c.NewEncoder()
	documents := make([][]byte, len(payloads))
	for i, v := range payloads {
		data, err := encode(nil, v)
		if err != nil {
			return nil, err
		}
		// Spare capacity would count as live heap and make collections rarer.
		documents[i] = bytes.Clone(data)
	}
	return documents, nil
}
