package assignment

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"example.com/guessh/game"
	"example.com/guessh/internal/usertext"
)

// A Catalog is the assignments that can be named. The zero value has the built-in ones alone.
type Catalog struct {
	// Paths lets a word ending in .toml name a file. A server never sets it.
	Paths  bool
	Folder *Folder
}

// Find returns the assignment that word names, or nil. Only a path can give an error.
func (c Catalog) Find(word string) (*File, error) {
	if rules := new(game.Rules); rules.UnmarshalText([]byte(word)) == nil {
		return BuiltIn(*rules), nil
	}
	if c.Paths && IsPath(word) {
		f, err := Load(word)
		if err == nil {
			f.Path = word
		}
		return f, err
	}
	for _, f := range c.Folder.Files() {
		if f.Name == nameKey(word) {
			return f, nil
		}
	}
	return nil, nil
}

// Named is Find, with an error that lists the choices if there is no such assignment.
func (c Catalog) Named(word string) (*File, error) {
	f, err := c.Find(word)
	if f != nil || err != nil {
		return f, err
	}
	var choices []string
	for _, f := range c.All() {
		choices = append(choices, f.Name)
	}
	if c.Paths {
		choices = append(choices, "a file that ends in "+Extension)
	}
	return nil, fmt.Errorf("unknown rules %q: choose %s", usertext.Cut(word, 24), english.WordSeries(choices, "or"))
}

// All returns the built-in assignments, and then the folder's.
func (c Catalog) All() (all []*File) {
	for _, rules := range game.BuiltIn() {
		all = append(all, BuiltIn(rules))
	}
	return append(all, c.Folder.Files()...)
}
