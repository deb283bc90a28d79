package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/guessh/game"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// copyOfFixture uses a name that would be misread if it went into a URL raw.
func copyOfFixture(t *testing.T, version int) string {
	data, err := os.ReadFile(fmt.Sprintf("testdata/v%d.db", version))
	check(t, err)
	path := filepath.Join(t.TempDir(), "my %20 classes#.db")
	check(t, os.WriteFile(path, data, 0o600))
	return path
}

func open(t *testing.T, path string) *Store {
	s, err := Open(path)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// Every format has a fixture with the same classes in it, written by the binary of its day.
func TestEveryFormatOpensWhole(t *testing.T) {
	at := time.Unix(1798189145, 0).UTC()
	wantClasses := []Class{
		{ID: 1, Code: "Q9CRVT", Title: "Period 3", Rules: game.Hints, Range: game.Span{Min: 1, Max: 20}, Rounds: 2, Review: true, Students: 2},
		{ID: 2, Code: "JYHM33", Range: game.Span{Min: -5, Max: -5}, Rounds: 1, Closed: true, Students: 1},
	}
	wantAnn := Student{ID: 2, Name: "ann", Rounds: []Round{
		{StudentID: 2, Number: 1, Secret: 13, Guesses: []int64{99}, Count: 1, Possible: game.Span{Min: 1, Max: 20}, Started: at},
	}}
	for version := 1; version <= len(migrations()); version++ {
		s := open(t, copyOfFixture(t, version))
		classes, err := s.Classes()
		check(t, err)
		students, err := s.Students(1)
		check(t, err)
		if !reflect.DeepEqual(classes, wantClasses) || !reflect.DeepEqual(students[1], wantAnn) {
			t.Fatalf("version %d: %+v\n%+v", version, classes, students)
		}
		zoe, err := s.Enrol(1, "ZOË NG", "zoë ng")
		check(t, err)
		if last := zoe.Rounds[1]; zoe.Name != "Zoë Ng" || len(last.Guesses) != 15 || last.Skill() != 10 || last.Ended != at {
			t.Errorf("version %d: %+v", version, zoe)
		}
	}
}

func TestAMigrationRunsWholeOrNotAtAll(t *testing.T) {
	s := open(t, copyOfFixture(t, 1))
	upgrade := func(steps ...string) error {
		return s.write(func(tx *sql.Tx) error { return migrate(tx, append(migrations(), steps...)) })
	}
	const addRoom = "ALTER TABLE classes ADD COLUMN room TEXT"
	if upgrade(addRoom, "nonsense") == nil {
		t.Fatal("a bad step passed")
	}
	check(t, upgrade(addRoom)) // fails if the first try left the column
	check(t, upgrade(addRoom)) // fails if the step runs twice
}

func TestANewerFormatIsRefusedUntouched(t *testing.T) {
	path := copyOfFixture(t, 1)
	db := connect(path, 1, "")
	_, err := db.Exec("PRAGMA journal_mode = delete; PRAGMA user_version = 99")
	check(t, errors.Join(err, db.Close()))
	before, _ := os.ReadFile(path)

	_, err = Open(path)
	if after, _ := os.ReadFile(path); err == nil || Damaged(err) || !strings.Contains(err.Error(), "version 99") || !bytes.Equal(before, after) {
		t.Errorf("unchanged: %t, error: %v", bytes.Equal(before, after), err)
	}
}

func TestDeletingAClassLeavesNoTraceOnDisk(t *testing.T) {
	path := copyOfFixture(t, 1)
	s := open(t, path)
	_, err := s.Enrol(1, "Xanthippe", "xanthippe")
	check(t, errors.Join(err, s.DeleteClass(1)))
	for _, file := range []string{path, path + "-wal"} {
		data, err := os.ReadFile(file)
		check(t, err)
		if bytes.Contains(data, []byte("Xanthippe")) || bytes.Contains(data, []byte("Zoë")) {
			t.Errorf("a name is still in %s", file)
		}
	}
}

func TestARefusalDoesNotSpoilItsBatch(t *testing.T) {
	s := open(t, copyOfFixture(t, 1))
	results := make([]error, MaxStudents+20)
	var joining sync.WaitGroup
	for i := range results {
		joining.Go(func() { _, results[i] = s.Enrol(1, "x", fmt.Sprint(i)) })
	}
	joining.Wait()
	counts := map[error]int{}
	for _, err := range results {
		counts[err]++
	}
	if class, _ := s.Class("Q9CRVT"); class.Students != MaxStudents || counts[nil] != MaxStudents-2 || counts[ErrFull] != 22 {
		t.Errorf("%d students, results %v", class.Students, counts)
	}
	if err := s.AddClass(Class{Code: "Q9CRVT"}); !errors.Is(err, ErrCodeTaken) {
		t.Errorf("a second class with the code: %v", err)
	}
}
