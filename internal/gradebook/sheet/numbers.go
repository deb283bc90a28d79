package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	decimal     = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)$`)
	thousands   = regexp.MustCompile(`^(\d{1,3}(?:[,. ]\d{3})+)[.,](\d{1,2})$`)
	wholeNumber = regexp.MustCompile(`^(\d{1,3}(?:[,.' \x{a0}\x{202f}’]\d{3})+|\d+)(?:[.,]0{1,2})?$`)
	rounded     = regexp.MustCompile(`^\d[.,]?\d*[eE]\+\d+$`)
	notDigit    = regexp.MustCompile(`\D`)
	plainSigns  = strings.NewReplacer(",", ".", "−", "-", "–", "-")
)

// Number reads points, with a decimal point or a decimal comma.
func Number(cell string) (n float64, ok bool) {
	cell = strings.TrimPrefix(cell, "'")
	if found := thousands.FindStringSubmatch(cell); found != nil {
		cell = notDigit.ReplaceAllString(found[1], "") + "." + found[2]
	}
	cell = plainSigns.Replace(cell)
	n, err := strconv.ParseFloat(cell, 64)
	return n, err == nil && decimal.MatchString(cell)
}

// ID undoes what a spreadsheet does to a number: 1,234 or 1234.00 or ="1234". It cannot undo 1.2E+11.
func ID(cell string) (string, error) {
	cell = strings.TrimSuffix(strings.TrimPrefix(cell, `="`), `"`)
	cell = strings.TrimLeft(cell, "'")
	if rounded.MatchString(cell) {
		return cell, fmt.Errorf("the id %s, which a spreadsheet has rounded", cell)
	}
	if found := wholeNumber.FindStringSubmatch(cell); found != nil {
		return notDigit.ReplaceAllString(found[1], ""), nil
	}
	return cell, nil
}

func IsDigits(cell string) bool { return !notDigit.MatchString(cell) }

// WithoutLeadingZeros gives the same text for an id before and after a spreadsheet has taken it for a number.
func WithoutLeadingZeros(id string) string {
	for len(id) > 1 && id[0] == '0' && '0' <= id[1] && id[1] <= '9' {
		id = id[1:]
	}
	return id
}

// MayBeRounded reports whether a cell such as 1.23457E+14 could be what a spreadsheet made of id.
func MayBeRounded(cell, id string) bool {
	shown, err := strconv.ParseFloat(plainSigns.Replace(cell), 64)
	whole, idErr := strconv.ParseFloat(id, 64)
	if !rounded.MatchString(cell) || err != nil || idErr != nil {
		return false
	}
	mantissa, _, _ := strings.Cut(strings.ToUpper(cell), "E")
	decimals := max(0, len(mantissa)-len("1."))
	return strconv.FormatFloat(shown, 'e', decimals, 64) == strconv.FormatFloat(whole, 'e', decimals, 64)
}

// KeptWhole puts an apostrophe before a number so long that a spreadsheet would round it. ID takes that off again.
func KeptWhole(id string) string {
	const longestShown = 11
	if len(id) > longestShown && IsDigits(id) {
		return "'" + id
	}
	return id
}
