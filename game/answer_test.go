package game

import (
	"math/big"
	"strings"
	"testing"
	"unicode"
)

func TestParseNumber(t *testing.T) {
	for word, want := range map[string]int64{
		"+5": 5, "007": 7, "５": 5, "−5": -5, "－１２": -12, "-0": 0, "٤٤": 44,
		"\u200f۹۰\u200e": 90, "१२": 12, "๗": 7, "𝟗𝟘": 90,
	} {
		if got, err := ParseNumber(word); got != want || err != nil {
			t.Errorf("%q: got %d, %v; want %d", word, got, err, want)
		}
	}
	for _, word := range []string{"abc", "5.5", "1,000", "1e3", "0x10", "1_0", "-", "--5", "-9223372036854775809"} {
		if got, err := ParseNumber(word); err == nil {
			t.Errorf("%q was read as %d", word, got)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	for _, word := range []string{"5", "−５", "1e3", "99999999999999999999", "\x1b[2J", "\xff", "a\u202eb"} {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		got, err := ParseNumber(word)
		want, isNumber := new(big.Int).SetString(plain(word), 10)
		if fits := isNumber && want.IsInt64(); fits != (err == nil) || fits && got != want.Int64() {
			t.Fatalf("got %d, %v; math/big reads %v", got, err, want)
		}
		if err != nil && (len(err.Error()) > 400 || strings.ContainsFunc(err.Error(), unicode.IsControl)) {
			t.Fatalf("not one short, plain line: %q", err)
		}
	})
}
