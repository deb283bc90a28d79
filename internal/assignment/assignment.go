// Package assignment reads and writes the files in which teachers describe their own version of the game.
package assignment

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/usertext"
)

const MaxSize = 64 << 10

const Extension = ".toml"

// A File is a valid assignment and how to mark it. It is shared, and never changes.
type File struct {
	*game.Assignment
	Marking rubric.Marking
	ByHand  []Criterion

	Source   string // the file as clean text; empty for a built-in
	Path     string // as it was typed, for a local file
	Warnings []string
}

func BuiltIn(rules game.Rules) *File { return &File{Assignment: rules.Assignment()} }

func (f *File) IsBuiltIn() bool { return f.Source == "" }

// Word is what to type for this assignment.
func (f *File) Word() string { return cmp.Or(f.Path, f.Name) }

// IsPath reports whether a word names a file, where files may be named.
func IsPath(word string) bool { return strings.EqualFold(filepath.Ext(word), Extension) }

func Load(path string) (*File, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

func read(path string) ([]byte, error) {
	data, err := usertext.ReadFile(path, MaxSize)
	if errors.Is(err, usertext.ErrTooLarge) {
		return nil, fmt.Errorf("%s: the file is over 64 KiB; an assignment holds only the game's settings and text", path)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// Parse reads a file's bytes. The path gives the assignment its name, and begins each message.
func Parse(path string, data []byte) (*File, error) {
	if kind := usertext.NotText(data); kind != "" {
		return nil, fmt.Errorf("%s:1: this is %s; save it as plain text", path, kind)
	}
	text, guessed := usertext.Decode(data)
	d, err := readDocument(path, usertext.UnixLines(text))
	if err != nil {
		return nil, err
	}
	if guessed {
		d.warn("", "the file is not UTF-8, so it was read as Windows-1252; if letters look wrong, save it as UTF-8")
	}
	f := d.settings(nameOf(path))
	if d.err == nil {
		d.validate(f)
	}
	if d.err != nil {
		return nil, d.err
	}
	f.Source, f.Warnings = d.source, d.warnings
	return f, nil
}

func nameOf(path string) string {
	return usertext.Escape(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
}

// Stored returns the assignment that had this Name and Source.
func Stored(name, source string) (*File, error) {
	if source == "" {
		return new(Catalog).Named(name)
	}
	return Parse(name+Extension, []byte(source))
}
