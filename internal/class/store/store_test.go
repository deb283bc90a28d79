package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var everything = Detail{Rounds: true, Checks: true}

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

// Every format has a fixture with the same classes in it, as the binary of its day left them.
func TestEveryFormatOpensWhole(t *testing.T) {
	at := time.Unix(1798189145, 0).UTC()
	wantClasses := []Class{
		{ID: 1, Code: "Q9CRVT", Title: "Period 3", Review: true, State: State{Pace: OwnPace}, Students: 2, Players: 2,
			Activities: []Activity{
				{Number: 1, Assignment: assignment.BuiltIn(game.Hints), Range: game.Span{Min: 1, Max: 20}, Rounds: 2},
			}},
		{ID: 2, Code: "JYHM33", State: State{Pace: OwnPace, Closed: true}, Students: 1, Players: 1, Activities: []Activity{
			{Number: 1, Assignment: assignment.BuiltIn(game.Range), Range: game.Span{Min: -5, Max: -5}, Rounds: 1},
		}},
	}
	wantAnn := Student{ID: 2, ClassID: 1, Name: "ann", Joined: true, Rounds: []Round{
		{
			StudentID: 2, Activity: 1, Number: 1, Secret: 13, Guesses: []int64{99},
			Count: 1, Possible: game.Span{Min: 1, Max: 20}, Started: at,
		},
	}}
	for version := 1; version <= len(migrations); version++ {
		s := open(t, copyOfFixture(t, version))
		classes, err := s.Classes()
		check(t, err)
		students, err := s.Students(1, everything)
		check(t, err)
		if !reflect.DeepEqual(classes, wantClasses) || !reflect.DeepEqual(students[1], wantAnn) {
			t.Fatalf("version %d: %+v\n%+v", version, classes, students)
		}
		zoe, err := s.Enrol(1, "ZOË NG")
		check(t, err)
		zoe, err = s.Student(zoe.ID)
		check(t, err)
		if last := zoe.Rounds[1]; zoe.Name != "Zoë Ng" || len(last.Guesses) != 15 || last.Skill() != 10 || last.Ended != at {
			t.Errorf("version %d: %+v", version, zoe)
		}
	}
}

func TestAMigrationRunsWholeOrNotAtAll(t *testing.T) {
	s := open(t, copyOfFixture(t, 1))
	upgrade := func(steps ...string) error {
		all := slices.Clone(migrations)
		for _, step := range steps {
			all = append(all, statements(step))
		}
		return s.write(&change{}, func(tx *sql.Tx) error { return migrate(tx, all) })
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
	if after, _ := os.ReadFile(path); err == nil || Damaged(err) ||
		!strings.Contains(err.Error(), "version 99") || !bytes.Equal(before, after) {
		t.Errorf("unchanged: %t, error: %v", bytes.Equal(before, after), err)
	}
}

func TestDeletingAClassLeavesNoTraceOnDisk(t *testing.T) {
	path := copyOfFixture(t, 1)
	s := open(t, path)
	_, err := s.Enrol(1, "Xanthippe")
	check(t, err)
	if pending, err := s.DeleteClass(1); pending || err != nil || holdsNames(t, path) {
		t.Errorf("pending: %t, error: %v", pending, err)
	}
}

func holdsNames(t *testing.T, path string) bool {
	return slices.ContainsFunc([]string{path, path + "-wal"}, func(file string) bool {
		data, err := exec.Command("cat", file).Output() // closing the file in this process would drop SQLite's locks
		check(t, err)
		return bytes.Contains(data, []byte("Xanthippe")) || bytes.Contains(data, []byte("Zoë"))
	})
}

func TestErasingIsPendingWhileAnotherProgramReads(t *testing.T) {
	path := copyOfFixture(t, 1)
	s, other := open(t, path), connect(path, 1)
	defer func() { _ = other.Close() }()
	_, err := s.Enrol(1, "Xanthippe")
	check(t, err)
	reading, err := other.Begin()
	check(t, err)
	check(t, reading.QueryRow("SELECT count(*) FROM students").Scan(new(int)))

	if pending, err := s.DeleteClass(1); !pending || err != nil || !holdsNames(t, path) {
		t.Fatalf("pending: %t, error: %v", pending, err)
	}
	check(t, reading.Rollback())
	for ticks, begun := time.Tick(50*time.Millisecond), time.Now(); holdsNames(t, path); <-ticks {
		if time.Since(begun) > time.Minute {
			t.Fatal("the names were never erased")
		}
	}
}

func TestCommitsAreDurableAndFilesPrivateAndSmall(t *testing.T) {
	path := copyOfFixture(t, 1)
	check(t, os.Chmod(path, 0o644))
	s := open(t, path)
	for pragma, want := range map[string]int{"synchronous": 2, "fullfsync": 1} {
		var got int
		check(t, s.writer.QueryRow("PRAGMA "+pragma).Scan(&got))
		if got != want {
			t.Errorf("%s is %d", pragma, got)
		}
	}
	for i := range 200 {
		_, err := s.Enrol(1, fmt.Sprint(i))
		check(t, err)
	}
	for _, file := range []string{path, path + "-wal"} {
		info, err := os.Stat(file)
		check(t, err)
		if info.Size() > 400<<10 || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has %d bytes and the mode %v", file, info.Size(), info.Mode())
		}
	}
}

func TestNamesThatWereTwoStayTwoAndOthersGetTodaysKey(t *testing.T) {
	path := copyOfFixture(t, 1)
	db := connect(path, 1)
	_, err := db.Exec(`INSERT INTO students VALUES (7, 1, 'O’Brien', 'o’brien'), (8, 1, 'O''Brien', 'o''brien'), (9, 1, 'D’Arcy', 'd’arcy')`)
	check(t, errors.Join(err, db.Close()))
	s := open(t, path)
	for name, want := range map[string]int64{"O’Brien": 7, "O'Brien": 8, "d'arcy": 9} {
		if student, err := s.Enrol(1, name); student.ID != want || err != nil {
			t.Errorf("%s is student %d, %v", name, student.ID, err)
		}
	}
}

func TestAFollowerReadsOnlyWhatChangedInItsClass(t *testing.T) {
	s := open(t, copyOfFixture(t, 1))
	followed, other := s.Follow(Class{ID: 1}, everything), s.Follow(Class{ID: 2}, everything)
	refresh := func(f *Follower) bool {
		changed, err := f.Refresh()
		check(t, err)
		return changed
	}
	refresh(followed)
	refresh(other)
	followed.Students[0].Name = "not read again"
	_, err := s.Enrol(1, "Bo")
	check(t, err)
	_, err = s.RemoveStudent(1, 2)
	check(t, err)
	if refresh(other) || !refresh(followed) || len(followed.Students) != 2 ||
		followed.Students[0].Name != "not read again" || followed.Students[1].Name != "Bo" {
		t.Errorf("%+v", followed.Students)
	}
}

func TestARefusalDoesNotSpoilItsBatch(t *testing.T) {
	const room = 100
	s := open(t, copyOfFixture(t, 1))
	_, err := s.writer.Exec(`WITH RECURSIVE n(i) AS (SELECT 3 UNION SELECT i + 1 FROM n WHERE i < ?)
		INSERT INTO students (class_id, name, name_key, joined)
		SELECT 1, 'early' || i, 'early' || i, true FROM n`, MaxStudents-room)
	check(t, err)
	results := make([]error, room+22)
	var joining sync.WaitGroup
	for i := range results {
		joining.Go(func() { _, results[i] = s.Enrol(1, fmt.Sprint(i)) })
	}
	joining.Wait()
	counts := map[error]int{}
	for _, err := range results {
		counts[err]++
	}
	if class, _ := s.Class("Q9CRVT"); class.Students != MaxStudents || counts[nil] != room || counts[ErrFull] != 22 {
		t.Errorf("%d students, results %v", class.Students, counts)
	}
	if err := s.AddClass(Class{Code: "Q9CRVT"}); !errors.Is(err, ErrCodeTaken) {
		t.Errorf("a second class with the code: %v", err)
	}
}

func TestACheckIsCountedKeptApartByHomeworkAndErased(t *testing.T) {
	path := copyOfFixture(t, 3)
	s, hints := open(t, path), assignment.BuiltIn(game.Hints)
	check(t, s.SetHomework(1, assignment.BuiltIn(game.Classic)))
	class, err := s.ClassByID(1)
	check(t, err)
	sender, at := Student{ClassID: 1, Name: "Ysolde"}, time.Unix(1798189145, 0).UTC()
	latest := Check{Homework: HomeworkKey(class.Homework()), Score: 7.5, OutOf: 10, MendFirst: "Xanthippe", Time: at}
	latest.Failed = []string{"text", "tries"}
	for _, c := range []Check{{Homework: latest.Homework}, {Homework: HomeworkKey(hints)}, latest} {
		check(t, s.SaveCheck(sender, c))
	}
	students, err := s.Students(1, everything)
	check(t, err)
	added := students[2]
	latest.StudentID, latest.Count, latest.Best = added.ID, 2, 7.5
	isLatest := func(c Check) bool { return reflect.DeepEqual(c, latest) }
	if class.Homework().Name != "classic" || added.Joined || len(added.Checks) != 2 ||
		!slices.ContainsFunc(added.Checks, isLatest) {
		t.Errorf("%s: %+v", class.Homework().Name, added)
	}
	_, err = s.RemoveStudent(1, 1) // Zoë
	check(t, err)
	_, err = s.RemoveStudent(1, added.ID)
	check(t, err)
	if err := s.SaveCheck(added, latest); !errors.Is(err, ErrNotFound) || holdsNames(t, path) {
		t.Error("a removed student's check is there: ", err)
	}
}

// The key is stored, so it must never change for an assignment that means the same.
func TestAHomeworksKeyFollowsItsMeaningAndNotItsBytes(t *testing.T) {
	keyOf := func(name, source string) string {
		file, err := assignment.Stored(name, source)
		check(t, err)
		return HomeworkKey(file)
	}
	source := assignment.BuiltIn(game.Hints).Show()
	const want = "89df31be00c2796e9418e82848525374"
	retitled := "# Week 3\n" + strings.Replace(source, "Choose", "Pick", 1)
	if a, b := keyOf("hints", ""), keyOf("mine", retitled); a != want || b != want {
		t.Error(a, b)
	}
	if keyOf("mine", source+"[marking]\nworth = 5\n") == want ||
		keyOf("mine", strings.Replace(source, "Too low.", "Low.", 1)) == want {
		t.Error("other points or other words have the same key")
	}
}

func TestTheChecksOfVersion4StayInTheView(t *testing.T) {
	path := copyOfFixture(t, 4)
	old := connect(path, 1)
	_, err := old.Exec("INSERT INTO checks VALUES (2, ?, 7, 11, 'Mend it.', 3, 0)", digest("hints\n"))
	check(t, errors.Join(err, old.Close()))
	count, err := open(t, path).CountChecks(1, assignment.BuiltIn(game.Hints))
	if count != 1 || err != nil {
		t.Error(count, err)
	}
}

func TestTheChecksOfVersion5StayInTheView(t *testing.T) {
	path := copyOfFixture(t, 5)
	old := connect(path, 1)
	const keyOfHints = "de48658d3c3648394eaa87a20c3a9493"
	_, err := old.Exec("INSERT INTO checks VALUES (2, ?, 7, 11, 'Mend it.', 3, 0, 'text', 0)", keyOfHints)
	check(t, errors.Join(err, old.Close()))
	count, err := open(t, path).CountChecks(1, assignment.BuiltIn(game.Hints))
	if count != 1 || err != nil {
		t.Error(count, err)
	}
}
