package usertext

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var ErrTooLarge = errors.New("too large")

// ReadAll returns all of r, or ErrTooLarge as soon as there is more than limit.
func ReadAll(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(data) > limit {
		return nil, ErrTooLarge
	}
	return data, err
}

// ReadFile is ReadAll for a file. Its errors leave the path for the caller to name.
func ReadFile(path string, limit int) (data []byte, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer func() { _ = file.Close() }()
		data, err = ReadAll(file, limit)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return data, err
}

// Decode returns the text as UTF-8. A byte-order mark names the encoding. With none,
// what is not UTF-8 is taken to be Windows-1252, as Excel saves it, and guessed is then true.
func Decode(data []byte) (text string, guessed bool) {
	usual := unicode.UTF8
	if !utf8.Valid(data) {
		usual = charmap.Windows1252
	}
	text, _, _ = transform.String(unicode.BOMOverride(usual.NewDecoder()), string(data)) // it replaces what it cannot read
	hasMark := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	return strings.Trim(text, "\ufeff\x1a"), usual != unicode.UTF8 && !hasMark
}

// DecodeZipName reads a file's name in a zip. Windows's own zip does not use UTF-8.
func DecodeZipName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a meaning
	}
	return name
}

// UnixLines ends every line in "\n".
func UnixLines(text string) string {
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
}

// NotText says what kind of file data is, if it is not plain text.
func NotText(data []byte) (kind string) {
	for start, kind := range map[string]string{
		"PK\x03\x04": "a zip, Word or Excel file", "\xd0\xcf\x11\xe0": "an old Word or Excel file",
		`{\rtf`: "a rich text file", "%PDF-": "a PDF", "\x1f\x8b": "a gzip file",
	} {
		if bytes.HasPrefix(data, []byte(start)) {
			return kind
		}
	}
	if text, _ := Decode(data); strings.Contains(text, "\x00") {
		return "a binary file"
	}
	return ""
}
