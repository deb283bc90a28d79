package sheet

import (
	"strings"
	"unicode/utf8"
)

// Header begins a file of our own. Without the byte-order mark, Excel misreads accented names.
func Header(titles ...string) string { return "\ufeff" + Row(titles...) }

// Row joins cells that are numbers, our own words, or from Text.
func Row(cells ...string) string { return strings.Join(cells, ",") + "\r\n" }

// Text makes a cell of somebody's words. It puts an apostrophe wherever a spreadsheet would begin
// a formula, which in much of Europe is after a semicolon too. It always quotes, which
// encoding/csv cannot be told to do: LibreOffice splits unquoted text at semicolons.
func Text(words string) string {
	parts := strings.Split(words, ";")
	for i, part := range parts {
		if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(part, " \"\t\r\n")); strings.ContainsRune("-=+@－＝＋＠", first) {
			parts[i] = "'" + part
		}
	}
	return `"` + strings.ReplaceAll(strings.Join(parts, ";"), `"`, `""`) + `"`
}
