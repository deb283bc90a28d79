// Package sheet reads CSV files as people and spreadsheets save them, and writes ones that are safe to open.
package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"example.com/guessh/internal/usertext"
)

const MaxSize, mostColumns = 16 << 20, 20_000

// separatorLine is how Excel is told which separator a file has.
var separatorLine = regexp.MustCompile(`^"?sep=(.)"?[,;\t]*\n`)

// A Sheet is a file's cells, and how it was laid out.
type Sheet struct {
	Rows      [][]string
	Lines     []int // where each row begins in the file
	Separator rune  // 0 if no line has more than one cell
	// NotUnicode is set if the file was read as Windows-1252, which it may not be.
	NotUnicode bool

	byteOrderMark, namesSeparator, windowsEnds bool
}

// New returns a sheet of our own. Without the byte-order mark, Excel misreads accented names.
func New(titles ...string) *Sheet {
	return &Sheet{Rows: [][]string{titles}, Lines: []int{1}, Separator: ',', byteOrderMark: true, windowsEnds: true}
}

// Read takes commas, semicolons or tabs, in any encoding that usertext.Decode knows.
func Read(data []byte) (*Sheet, error) {
	if kind := usertext.NotText(data); kind != "" {
		return nil, fmt.Errorf("this is %s; save it as CSV", kind)
	}
	text, guessed := usertext.Decode(data)
	s := &Sheet{
		NotUnicode:    guessed,
		byteOrderMark: !strings.HasPrefix(string(data), text),
		windowsEnds:   strings.Contains(text, "\r\n"),
	}
	text = usertext.UnixLines(text)
	separators := []rune{',', ';', '\t', '|'}
	if hint := separatorLine.FindStringSubmatch(text); hint != nil {
		text = "\n" + text[len(hint[0]):]
		separators = []rune(hint[1])
		s.namesSeparator = true
	}
	bestFit := -1
	var bestErr error
	for _, separator := range separators {
		rows, lines, err := split(text, separator)
		if fit := separatorsInCommonestRows(rows); fit > bestFit {
			s.Rows, s.Lines, s.Separator = rows, lines, separator
			bestFit, bestErr = fit, err
		}
	}
	if bestFit == 0 && !s.namesSeparator {
		s.Separator = 0
	}
	return s, bestErr
}

func split(text string, separator rune) (rows [][]string, lines []int, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t' && strings.Contains(text, string(separator)+` "`)
	var lastCell string
	for {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return rows, lines, err
		}
		line, _ := reader.FieldPos(0)
		if len(row) > mostColumns {
			return [][]string{row}, nil, fmt.Errorf("line %d has more than %d cells", line, mostColumns)
		}
		rows = append(rows, row)
		lines = append(lines, line)
		lastCell = strings.TrimSuffix(row[len(row)-1], "\n")
	}
	if strings.Count(text, `"`)%2 == 1 && strings.Contains(lastCell, "\n") {
		const unclosed = "line %d has a quote that is never closed, and swallows the lines after it; close or remove it"
		err = fmt.Errorf(unclosed, lines[len(lines)-1])
	}
	return rows, lines, err
}

// separatorsInCommonestRows counts the separators in the rows of the commonest width. The file's true separator gives the most.
func separatorsInCommonestRows(rows [][]string) (most int) {
	byWidth := map[int]int{}
	for _, row := range rows {
		byWidth[len(row)] += len(row) - 1
		most = max(most, byWidth[len(row)])
	}
	return most
}

// Cell returns a cell without the space around it, or "" if there is no such cell.
func (s *Sheet) Cell(row, column int) string {
	if row < 0 || column < 0 || column >= len(s.Rows[row]) {
		return ""
	}
	return strings.TrimFunc(s.Rows[row][column], func(r rune) bool {
		return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b'
	})
}

func (s *Sheet) FilledCells(row int) (cells []string) {
	for column := range s.Rows[row] {
		if cell := s.Cell(row, column); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// Set changes a cell, and makes its row long enough.
func (s *Sheet) Set(row, column int, value string) {
	for len(s.Rows[row]) <= column {
		s.Rows[row] = append(s.Rows[row], "")
	}
	s.Rows[row][column] = value
}

// Part returns some rows and columns, as a file for a system to read.
func (s *Sheet) Part(rows, columns []int) *Sheet {
	part := &Sheet{Separator: s.Separator, byteOrderMark: s.byteOrderMark, windowsEnds: s.windowsEnds}
	for _, row := range rows {
		var cells []string
		for _, column := range columns {
			cells = append(cells, s.Cell(row, column))
		}
		part.Rows = append(part.Rows, cells)
	}
	return part
}
