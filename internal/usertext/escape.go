// Package usertext handles other people's text: their files, their names, their slips, and showing any of it safely.
package usertext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Escape writes line breaks, control codes and invalid UTF-8 as Go escapes.
func Escape(text string) string {
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&escaped, `\x%02x`, text[0])
		case strconv.IsPrint(r):
			escaped.WriteRune(r)
		default:
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
		text = text[size:]
	}
	return escaped.String()
}

// Cut shortens text to limit characters and marks the cut.
func Cut(text string, limit int) string {
	for i := range text {
		if limit == 0 {
			return text[:i] + "..."
		}
		limit--
	}
	return text
}
