package textio

import (
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Check returns an error if text is not UTF-8 or has a line over the limit.
func Check(text string, c *config.Config) *fault.Error {
	if err := CheckUTF8(text); err != nil {
		return err
	}
	for at := 0; len(text)-at > c.MaxLine; {
		length := strings.LastIndexByte(text[at:at+c.MaxLine+1], '\n')
		if length < 0 {
			return fault.At(c.LineError(), text, at)
		}
		at += length + 1
	}
	return nil
}

// CheckUTF8 returns an error that points at the first byte of text that is not UTF-8.
func CheckUTF8(text string) *fault.Error {
	if scalar.ValidUTF8(text) {
		return nil
	}
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return fault.At(fault.New(fault.InvalidUTF8, "the input is UTF-16; convert it to UTF-8"), text, 0)
	}
	at := 0
	for {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		at += size
	}
	err := fault.At(fault.New(fault.InvalidUTF8, "the byte 0x%02X is not UTF-8", text[at]), text, at)
	if !utf8.FullRuneInString(text[at:]) {
		fault.AsTruncated(err)
	}
	return err
}
