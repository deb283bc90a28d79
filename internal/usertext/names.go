package usertext

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxNameLength is the most characters in a name that a student types.
const MaxNameLength = 32

// CleanText tidies the spaces in a name or title, and refuses anything that
// could disturb a screen or pass for other text.
func CleanText(kind, text string, limit int) (string, error) {
	if !utf8.ValidString(text) {
		return "", fmt.Errorf("the %s is not UTF-8 text", kind)
	}
	for _, r := range text {
		if !unicode.IsGraphic(r) && !isJoiner(r) {
			return "", fmt.Errorf("the %s has a control or direction code in it, %U", kind, r)
		}
	}
	text = strings.Join(strings.Fields(norm.NFC.String(text)), " ")
	if length := utf8.RuneCountInString(text); length > limit {
		return "", fmt.Errorf("the %s has %d characters, and the most is %d", kind, length, limit)
	}
	return text, nil
}

// isJoiner is for the invisible characters that Persian, Indic scripts and emoji need.
func isJoiner(r rune) bool { return unicode.Is(unicode.Join_Control, r) }

// CleanName is CleanText for a person's name, which must be visible, and must not pass for an option.
func CleanName(text string, limit int) (string, error) {
	name, err := CleanText("name", text, limit)
	switch {
	case err != nil:
	case !strings.ContainsFunc(NameKey(name), func(r rune) bool { return !unicode.IsMark(r) && r != ' ' }):
		err = errors.New("the name is empty")
	case slices.ContainsFunc(strings.Fields(name), looksLikeOption):
		err = errors.New("the name looks like an option")
	}
	return name, err
}

func looksLikeOption(word string) bool { return strings.HasPrefix(word, "--") || word == "-h" }

// NameKey is the same for names that differ only in case, width, what cannot be seen,
// or the apostrophe and hyphen that a keyboard gives.
// It is stored, so it must not change without a migration.
func NameKey(name string) string {
	const blankBraille, blankNote = '\u2800', '\U0001d159'
	visible := strings.Map(func(r rune) rune {
		switch {
		case isJoiner(r) || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		case r == blankBraille || r == blankNote:
			return ' '
		case strings.ContainsRune("’‘‛ʼʻʹ′´`｀", r):
			return '\''
		case strings.ContainsRune("‐‑‒–—−", r):
			return '-'
		}
		return r
	}, name)
	folded := norm.NFKC.String(cases.Fold().String(norm.NFKC.String(visible)))
	return strings.Join(strings.Fields(folded), " ")
}
