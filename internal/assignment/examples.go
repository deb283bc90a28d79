package assignment

import (
	"embed"
	"io/fs"
)

//go:embed examples/*.toml
var examples embed.FS

// Examples returns the files that a teacher can start from, in order of name.
// Each begins with a comment that says what it shows.
func Examples() (files []*File, err error) {
	paths, err := fs.Glob(examples, "examples/*")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		data, err := examples.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file, err := Parse(path, data)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
