// Package joincode makes the codes with which students join a class, and tells them from other words.
package joincode

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Codes use no character that looks like another, and no vowel, so they spell
// no word or month. The first is a letter, so a spreadsheet keeps them as text.
const (
	letters    = "CDFGHJKMNPQRTVWXY"
	characters = letters + "3479"
)

// How many characters a class's code has, and a student's own. There are 6 × 10^15 of those.
const ClassLength, PersonalLength = 6, 12

func New(source rand.Source, length int) string {
	random := rand.New(source)
	code := []byte{letters[random.IntN(len(letters))]}
	for len(code) < length {
		code = append(code, characters[random.IntN(len(characters))])
	}
	return string(code)
}

// Resembles reports whether word is a code in any letter case, or one slip away
// from one. A small vowel is no slip: it marks a surname, such as wright.
func Resembles(word string) bool {
	if strings.ContainsAny(word, "aeiou") {
		return false
	}
	_, foreign := count(word)
	return slices.ContainsFunc([]int{ClassLength, PersonalLength}, func(length int) bool {
		extra := utf8.RuneCountInString(word) - length
		return extra == -1 && foreign == 0 || (extra == 0 || extra == 1) && foreign <= 1
	})
}

// Hide takes personal codes out of text for a log. One that is mistyped, or typed in groups, would give as much away.
func Hide(text string) string {
	const hidden, nearlyAll = "[code]", PersonalLength - 3
	if len(text) < nearlyAll {
		return text
	}
	words := wordPattern.FindAllStringIndex(text, -1)
	for i := len(words) - 1; i >= 0; i-- {
		start, end := words[i][0], words[i][1]
		own, foreign := count(text[start:end])
		for foreign == 0 && i > 0 && words[i-1][1] == start-1 { // groups of nothing else
			more, others := count(text[words[i-1][0]:words[i-1][1]])
			if others > 0 {
				break
			}
			i--
			own, start = own+more, words[i][0]
		}
		found := text[start:end]
		holdsCode := slices.ContainsFunc(strings.FieldsFunc(found, isForeign), func(run string) bool {
			return len(run) >= PersonalLength
		})
		if isNumber := strings.Trim(found, "0123456789 ") == ""; !isNumber && (own >= nearlyAll && foreign <= 2 || holdsCode) {
			text = text[:start] + hidden + text[end:]
		}
	}
	return text
}

var wordPattern = regexp.MustCompile(`[A-Za-z0-9]+`) //nolint:gochecknoglobals // never changed, and used for every log record

// count says how many of a word's characters can be in a code, and how many cannot.
func count(word string) (own, foreign int) {
	for _, r := range word {
		if isForeign(r) {
			foreign++
		}
	}
	return len(word) - foreign, foreign
}

func isForeign(r rune) bool { return !strings.ContainsRune(characters, unicode.ToUpper(r)) }

// SplitLogin reads a personal code, or NAME+CODE, with which a client that sends no command joins a
// class. Any other plus is part of the name, as in a Windows domain's SCHOOL+jsmith.
func SplitLogin(login string) (name, code string) {
	if i := strings.LastIndex(login, "+"); i > 0 && Resembles(login[i+1:]) {
		return login[:i], login[i+1:]
	}
	if len(login) >= PersonalLength-1 && Resembles(login) {
		return "", login
	}
	return login, ""
}
