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

func TestDigitsInGroupsAreOneNumber(t *testing.T) {
	numbers := map[string]int64{"250 000": 250_000, "1 100": 1100, "-1 000 500": -1_000_500, "10 00 000": 1_000_000}
	for line, want := range numbers {
		got, hasLeadingZero, ok := groupedNumber(line)
		if !ok || got != want || hasLeadingZero != strings.Contains(line, " 0") {
			t.Errorf("%q: got %d, %v, %v", line, got, hasLeadingZero, ok)
		}
	}
	for _, line := range []string{"250", "1 10", "1 100 50", "1000 200", "1 5 100", "1 abc", "x 100"} {
		if got, _, ok := groupedNumber(line); ok {
			t.Errorf("%q was read as %d", line, got)
		}
	}
}

func TestANameIsPlainTextOfUpToAHundredCharacters(t *testing.T) {
	longest := strings.Repeat("é", 100)
	for line, want := range map[string]string{
		" Ada\tNg ": "Ada Ng", "A\x1bd\aa": "Ada", longest: longest, longest + "é": "", " ": "", "quit": "",
	} {
		if got, err := parseName(line); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", line, got, err)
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
