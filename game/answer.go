package game

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ParseNumber reads a whole number as people type it, in the digits of any script.
func ParseNumber(word string) (int64, error) {
	text := plain(word)
	n, err := strconv.ParseInt(text, 10, 64)
	switch {
	case err == nil:
		return n, nil
	case errors.Is(err, strconv.ErrRange) && madeOf(text, "+-0123456789"):
		return 0, fmt.Errorf("%s is too far from zero", quote(word))
	case strings.ContainsAny(text, "0123456789") && madeOf(text, "+-0123456789.,'_e"):
		return 0, fmt.Errorf("%s must have only digits", quote(word))
	default:
		return 0, fmt.Errorf("%s is not a whole number", quote(word))
	}
}

// parseChoice finds the choice that word is, or the only one that it is the first letter of.
func parseChoice(word string, choices []string) (index int, err error) {
	text, starting := plain(word), 0
	for i, choice := range choices {
		if text == plain(choice) {
			return i, nil
		}
		if utf8.RuneCountInString(text) == 1 && strings.HasPrefix(plain(choice), text) {
			index, starting = i, starting+1
		}
	}
	if starting == 1 {
		return index, nil
	}
	return 0, fmt.Errorf("%s is not %s", quote(word), either(choices))
}

// either lists words as "a, b or c".
func either(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// parseName drops whatever could act on a terminal.
func parseName(line string) (string, error) {
	const longest = 100
	name := strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r):
			return r
		}
		return -1
	}, line))
	switch {
	case name == "" || isHelp(name) || IsQuit(name) && len(name) > 1: // Q may be an initial
		return "", fmt.Errorf("%s is not a name", quote(line))
	case utf8.RuneCountInString(name) > longest:
		return "", fmt.Errorf("the name is longer than %d characters", longest)
	}
	return name, nil
}

// groupedNumber reads a line such as "250 000", if that is all that is on it.
func groupedNumber(line string) (n int64, hasLeadingZero, ok bool) {
	groups := strings.Fields(plain(line))
	if len(groups) < 2 || len(strings.TrimLeft(groups[0], "+-")) > 3 {
		return 0, false, false
	}
	for i, group := range groups[1:] {
		indian := len(group) == 2 && i < len(groups)-2 // 10 00 000
		if len(group) != 3 && !indian || !madeOf(group, "0123456789") {
			return 0, false, false
		}
		hasLeadingZero = hasLeadingZero || group[0] == '0'
	}
	n, err := strconv.ParseInt(strings.Join(groups, ""), 10, 64)
	return n, hasLeadingZero, err == nil
}

// plain lowers a word, and turns digits, full-width characters and the minus sign into ASCII.
func plain(word string) string {
	return strings.ToLower(strings.Map(plainRune, word))
}

func plainRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case unicode.Is(unicode.Bidi_Control, r): // editors put these around Arabic digits
		return -1
	case unicode.IsDigit(r):
		zero := r // Unicode keeps each script's digits in a run from zero, and some runs adjoin
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	case r == '−':
		return '-'
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	default:
		return r
	}
}

func madeOf(text, characters string) bool { return strings.Trim(text, characters) == "" }

// quote makes the player's own text safe to show, and so short that a complaint about it fits one line.
func quote(word string) string {
	const longest = 14 // bytes, with the quotation marks; no character takes more columns than bytes
	if len(strconv.Quote(word)) <= longest {
		return strconv.Quote(word)
	}
	kept := ""
	for _, letter := range word {
		if len(strconv.Quote(kept+string(letter)+"...")) > longest {
			break
		}
		kept += string(letter)
	}
	return strconv.Quote(kept + "...")
}
