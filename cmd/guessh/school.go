package main

import (
	"fmt"
	"log/slog"
	"path/filepath"

	"example.com/guessh/internal/class"
	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/play"
)

func (o *serve) databasePath() string { return filepath.Join(string(o.Data), "classes.db") }

// openSchool opens the class database, if there are teachers. A damaged one
// costs the classes, but not the ordinary games.
func (o *serve) openSchool(log *slog.Logger) (school *class.School, closeSchool func(), err error) {
	if o.Teachers == "" {
		return &class.School{}, func() {}, nil
	}
	path := o.databasePath()
	db, err := store.Open(path)
	if store.Damaged(err) {
		log.Error("classes are off: free some space or restore a backup, then restart", "database", path, "error", err.Error())
		return class.NewSchool(nil, play.Entropy{}, log), func() {}, nil
	} else if err != nil {
		return nil, nil, o.dataError(fmt.Errorf("cannot use the class database %s: %w", path, err))
	}
	school = class.NewSchool(db, play.Entropy{}, log)
	go school.ReportLoss()
	return school, func() {
		if err := db.Close(); err != nil {
			log.Error("closing the class database", "error", err.Error())
		}
	}, nil
}
