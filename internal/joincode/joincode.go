// Package joincode makes the codes with which students join a class, and tells them from other words.
package joincode

import (
	"math/rand/v2"
	"strings"
	"unicode/utf8"
)

// Codes use no character that looks like another, and no vowel, so they spell
// no word or month. The first is a letter, so a spreadsheet keeps them as text.
const (
	letters    = "CDFGHJKMNPQRTVWXY"
	characters = letters + "3479"
)

// ClassLength is how many characters a class's code has.
const ClassLength = 6

// New returns a random code.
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
	foreign := 0
	for _, r := range strings.ToUpper(word) {
		if !strings.ContainsRune(characters, r) {
			foreign++
		}
	}
	extra := utf8.RuneCountInString(word) - ClassLength
	return extra == -1 && foreign == 0 || (extra == 0 || extra == 1) && foreign <= 1
}

// SplitLogin reads NAME+CODE, with which a client that sends no command joins a
// class. Any other plus is part of the name, as in a Windows domain's SCHOOL+jsmith.
func SplitLogin(login string) (name, code string) {
	if i := strings.LastIndex(login, "+"); i > 0 && Resembles(login[i+1:]) {
		return login[:i], login[i+1:]
	}
	return login, ""
}
