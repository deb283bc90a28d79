// Package sheet reads CSV files as people and spreadsheets save them, and writes ones that are safe to open.
package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"example.com/guessh/internal/textfile"
)

// MaxSize is the most bytes in a sheet.
const MaxSize = 16 << 20

// A Sheet is a file's cells, and how it was laid out.
type Sheet struct {
	Rows      [][]string
	Lines     []int // where each row begins in the file
	Separator rune  // 0 if no line has more than one cell

	preamble    string // a byte-order mark, and Excel's sep= line
	windowsEnds bool
}

// Read takes commas, semicolons or tabs, in any encoding that textfile knows.
func Read(data []byte) (*Sheet, error) {
	if kind := textfile.NotText(data); kind != "" {
		return nil, fmt.Errorf("this is %s; save it as CSV", kind)
	}
	text, _ := textfile.Decode(data)
	s := &Sheet{windowsEnds: strings.Contains(text, "\r\n")}
	if !strings.HasPrefix(string(data), text) { // so that Excel will know UTF-8
		s.preamble = "\ufeff"
	}
	text, separators := textfile.UnixLines(text), []rune{',', ';', '\t', '|'}
	if hint := regexp.MustCompile(`^"?sep=(.)"?[,;\t]*\n`).FindStringSubmatch(text); hint != nil {
		text, separators = "\n"+text[len(hint[0]):], []rune(hint[1])
		s.preamble += "sep=" + hint[1] + "\n"
	}
	best, bestErr := -1, error(nil)
	for _, separator := range separators {
		candidate := *s
		err := candidate.split(text, separator)
		if fit := candidate.fit(); fit > best {
			s.Rows, s.Lines, s.Separator, best, bestErr = candidate.Rows, candidate.Lines, separator, fit, err
		}
	}
	if best == 0 {
		s.Separator = 0
	}
	return s, bestErr
}

func (s *Sheet) split(text string, separator rune) error {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t' && strings.Contains(text, string(separator)+` "`)
	s.Rows, s.Lines = nil, nil
	for {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		s.Rows, s.Lines = append(s.Rows, row), append(s.Lines, line)
	}
	if last := len(s.Rows) - 1; last >= 0 && strings.Count(text, `"`)%2 == 1 && strings.Contains(strings.TrimSuffix(s.Rows[last][len(s.Rows[last])-1], "\n"), "\n") {
		return fmt.Errorf("line %d has a quote that is never closed, and swallows the lines after it; close or remove it", s.Lines[last])
	}
	return nil
}

// fit counts the separators in the rows of the commonest width. The true separator gives the most.
func (s *Sheet) fit() (best int) {
	separators := map[int]int{}
	for _, row := range s.Rows {
		separators[len(row)] += len(row) - 1
		best = max(best, separators[len(row)])
	}
	return best
}

// Bytes writes the sheet as it was laid out, in UTF-8.
func (s *Sheet) Bytes() []byte {
	var out bytes.Buffer
	if out.WriteString(s.preamble); s.windowsEnds && strings.HasSuffix(s.preamble, "\n") {
		out.Truncate(out.Len() - 1)
		out.WriteString("\r\n")
	}
	writer := csv.NewWriter(&out)
	writer.Comma, writer.UseCRLF = cmp.Or(s.Separator, ','), s.windowsEnds
	_ = writer.WriteAll(s.Rows) // a buffer takes everything
	return out.Bytes()
}
