package class

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const maxName, maxTitle = 32, 80

// cleanText tidies the spaces in a name or title, and refuses anything that
// could disturb a screen or pass for other text.
func cleanText(kind, text string, limit int) (string, error) {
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

func cleanName(text string) (string, error) {
	name, err := cleanText("name", text, maxName)
	if err == nil && !strings.ContainsFunc(nameKey(name), func(r rune) bool { return !unicode.IsMark(r) }) {
		err = errors.New("the name is empty")
	}
	return name, err
}

// nameKey is the same for names that differ only in case, width or what cannot be seen.
// It is stored, so it must not change without a migration.
func nameKey(name string) string {
	visible := strings.Map(func(r rune) rune {
		if isJoiner(r) || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, name)
	folded := norm.NFKC.String(cases.Fold().String(norm.NFKC.String(visible)))
	return strings.Join(strings.Fields(folded), " ")
}
