package sheet

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// Header is the first row of a file of our own, with the byte-order mark that New also gives.
func Header(titles ...string) string { return "\ufeff" + Row(titles...) }

// Row joins cells that are numbers, our own words, or from Text.
func Row(cells ...string) string { return strings.Join(cells, ",") + "\r\n" }

// Text makes a cell of somebody's words for Row.
func Text(words string) string { return quote(NoFormula(words)) }

// NoFormula puts an apostrophe wherever a spreadsheet would begin a formula,
// which in much of Europe is after a semicolon too.
func NoFormula(words string) string {
	parts := strings.Split(words, ";")
	for i, part := range parts {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(part, " \"\t\r\n"))
		if strings.ContainsRune("-=+@－＝＋＠", first) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

func quote(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }

// Bytes writes the sheet as it was laid out, in UTF-8. It also quotes semicolons and
// tabs, at which LibreOffice splits a cell; encoding/csv cannot be told to do that.
func (s *Sheet) Bytes() []byte {
	separator := string(cmp.Or(s.Separator, ','))
	var file strings.Builder
	if s.byteOrderMark {
		file.WriteString("\ufeff")
	}
	if s.namesSeparator {
		file.WriteString("sep=" + separator + "\n")
	}
	for _, row := range s.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cell
			if strings.ContainsAny(cell, separator+"\";\t\n") || strings.HasPrefix(cell, " ") {
				cells[i] = quote(cell)
			}
		}
		file.WriteString(strings.Join(cells, separator) + "\n")
	}
	if s.windowsEnds {
		return []byte(strings.ReplaceAll(file.String(), "\n", "\r\n"))
	}
	return []byte(file.String())
}
