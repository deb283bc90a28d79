// Package assignmentfile reads the TOML file in which a teacher describes an assignment.
// It is apart from package game, so that game needs only the standard library.
package assignmentfile

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
)

// Load reads the file at path, and refuses it for the same mistakes as the guessh command does.
// An error names the line of the first mistake. A warning is about something that is allowed, but probably not meant.
func Load(path string) (a *game.Assignment, warnings []string, err error) {
	file, err := assignment.Load(path)
	if err != nil {
		return nil, nil, err
	}
	return file.Assignment, file.Warnings, nil
}
