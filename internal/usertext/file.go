package usertext

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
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

// Decode returns the text as UTF-8 with no byte-order mark. What is no kind of
// Unicode is taken to be Windows-1252, and guessed is then true.
func Decode(data []byte) (text string, guessed bool) {
	if wide := wideEncoding(data); wide != nil {
		data, _ = wide.NewDecoder().Bytes(data) // it replaces what it cannot read
	}
	text = strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	if utf8.ValidString(text) {
		return text, false
	}
	text, _ = charmap.Windows1252.NewDecoder().String(text)
	return text, true
}

// DecodeASCII is Decode for a file that matters only where it is ASCII, and to
// which a shell's >> may have added lines in another encoding than the rest.
func DecodeASCII(data []byte) string {
	return strings.NewReplacer("\x00", "", "\xff\xfe", "", "\xfe\xff", "", "\ufeff", "", "\u00a0", " ").Replace(string(data))
}

// DecodeZipName reads a file's name in a zip. Windows's own zip does not use UTF-8.
func DecodeZipName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a meaning
	}
	return name
}

func wideEncoding(data []byte) encoding.Encoding {
	var zeros [2]int // at even and at odd offsets: ASCII in UTF-16 has one in every pair
	sample := data[:min(len(data), 512)]
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch start := string(sample); {
	case strings.HasPrefix(start, "\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case strings.HasPrefix(start, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case strings.HasPrefix(start, "\xff\xfe") || zeros[1] > len(sample)/8+4*zeros[0]:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(start, "\xfe\xff") || zeros[0] > len(sample)/8+4*zeros[1]:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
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
