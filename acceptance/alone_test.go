//go:build linux

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/internal/sshtest"
)

// These tests are about a server that is left alone, with its defaults.

func TestAFullServerLetsInATeacherAndAWholeClass(t *testing.T) {
	t.Parallel()
	s := openSchool(t, "--max-sessions", "6")
	from := func(address, login string) sshtest.Client {
		return sshtest.Login(t, sshtest.Socket(t, address, s.address), login)
	}
	for i := range 6 {
		from(fmt.Sprint("127.0.0.", 2+i%2), "idler").Begin(t, "range", firstPrompt)
	}
	code := s.newClass(t, "--paced")
	for i := range 5 {
		from("127.0.0.9", fmt.Sprint("student", i)).Begin(t, "join "+code, "Waiting for your teacher")
	}
	from("127.0.0.4", "visitor").Run(t, "range", "1 1 1").Want(t, 0, won, "")
	if board := s.class(t, "board "+code); !strings.Contains(board, "Waiting: 5") {
		t.Error(board)
	}
}

func TestTheManualsFigureForDescriptorsHolds(t *testing.T) {
	t.Parallel()
	s := await(t, background(t, append([]string{"prlimit", "--nofile=92"}, serveCommand(t, "--max-sessions", "40")...)...))
	for range 39 {
		sshtest.Connect(t, s.address, "ann").Begin(t, "range", firstPrompt)
	}
	for range 100 {
		_, _ = sshtest.Socket(t, "127.0.0.2", s.address).Read(make([]byte, 1)) // its greeting, unless it has lost its place
	}
	sshtest.Connect(t, s.address, "bo").Run(t, "range", "1 1 1").Want(t, 0, won, "")
	if log := s.stderr.String(); strings.Contains(log, "cannot accept") || strings.Contains(log, "lowered") {
		t.Error(log)
	}
}

func TestALostHostKeyIsLogged(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	s.kill()
	if strings.Contains(s.stderr.String(), "no host key") {
		t.Error("a new folder gets the warning")
	}
	sshtest.Check(t, os.RemoveAll(filepath.Join(s.data, "hostkeys")))
	s.start(t)
	s.stderr.Want(t, "had no host key", 1)
}

func TestComposePassesOnEverySetting(t *testing.T) {
	compose := page(t, "docker-compose.yml")
	for _, variable := range regexp.MustCompile(`GUESSH_\w+`).FindAllString(page(t, "cmd/guessh/flags.go"), -1) {
		if !strings.Contains(compose, "      "+variable+":") {
			t.Error(variable)
		}
	}
}

// standIns take the place of systemctl and docker, for a data folder that is $data.
const standIns = `systemctl() { :; }
docker() {
	case "$2 $3" in
	"cp -") tar -x --no-same-owner -C "$data" ;;
	cp*) cp -r "$data/." "$4" ;;
	"down --volumes") rm -r "$data"/* ;;
	esac
}
`

func TestTheManualsBackupAndRestoreLoseNothing(t *testing.T) {
	t.Parallel()
	_, section, _ := strings.Cut(page(t, "docs/hosting.md"), "Back up and upgrade")
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1)
	for i, host := range []string{"systemd", "compose"} {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			s, home := openSchool(t), t.TempDir()
			// follow kills the server, which leaves its write-ahead log behind, and returns the folders that the commands made.
			follow := func(commands, backup string) (made []string) {
				s.kill()
				before, _ := filepath.Glob(home + "/*")
				script := standIns + "cd " + home + "\n" + strings.ReplaceAll(commands, "/var/lib/guessh", s.data)
				run(t, "", "env", "data="+s.data, "backup="+backup, "sh", "-c", script)
				s.start(t)
				after, _ := filepath.Glob(home + "/*")
				return slices.DeleteFunc(after, func(folder string) bool { return slices.Contains(before, folder) })
			}
			wantClasses := func(count int) {
				t.Helper()
				if list := s.class(t, "list"); strings.Count(list, "range") != count {
					t.Fatalf("want %d classes:\n%s", count, list)
				}
			}
			backUp, restore := blocks[i][1], blocks[2+i][1]
			s.newClass(t, "")
			first := follow(backUp, "")[0]
			if contents(t, first, "classes.db-wal") == "" {
				t.Fatal("the backup has no live write-ahead log")
			}
			s.newClass(t, "")
			second := follow(backUp, "")[0]
			s.newClass(t, "")
			follow(restore, "mistyped")
			wantClasses(3)
			replaced := follow(restore, first)[0]
			wantClasses(1)
			follow(restore, second)
			wantClasses(2)
			follow(restore, replaced)
			wantClasses(3)
		})
	}
}

func TestResultsAreDeletedOnlyOnPurpose(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "--max 1 --rounds 1")
	s.student(t, "ann").Run(t, "join "+code, "1").Want(t, 0, "", "")
	s.teacher(t).Run(t, "class delete "+code, "yes\n").Want(t, 2, "", "add --yes")
	s.teacher(t).Run(t, "class delete "+code, "no\r", sshtest.Terminal("xterm", 80, 24)).Want(t, 2, "Type yes",
		"nothing was deleted")
	s.teacher(t).Run(t, "class delete "+code, "yes\r", sshtest.Terminal("xterm", 80, 24)).Want(t, 0, "Deleted", "")
	s.class(t, "delete "+s.newClass(t, ""))
}

func TestASecondPersonUnderANameErasesNothing(t *testing.T) {
	t.Parallel()
	s := openCheckingSchool(t)
	s.check(t, "ann", s.code, "guess.c", solution(t, "guess.c")).Want(t, 0, "", "")
	s.check(t, "ann", s.code, "guess.py", "import missing").Want(t, 2, "", "")
	s.check(t, "ann", s.code, "guess.py", "x").Want(t, 1, "", "")
	if checks := s.class(t, "checks "+s.code); !regexp.MustCompile(`"ann",,0,10,3,.*,10\r\n`).MatchString(checks) {
		t.Error(checks)
	}
	s.class(t, "close "+s.code)
	s.teacher(t).Run(t, "class homework "+s.code+" guess", "").Want(t, 0, "", "The class is closed")
}

func TestRostersAndCommandsAsPeopleReallySendThem(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	send := func(command, roster string) sshtest.Result { return s.teacher(t).Run(t, "class "+command, roster) }
	send("new --roster", "```csv\nAnn Lee\nBo Kim\n```\n").Want(t, 0, "", "Students read: 2,")
	send("new --roster", "Zo?? Ng\n").Want(t, 2, "", "has ? for its accents")
	send("new --roster", strings.Repeat(",", 2_000_000)).Want(t, 2, "", "more than 20000 cells")
	opened := send("new --title “Period 3” —paced --roster",
		"FAMILY_NAME_OF_STUDENT;FIRST_NAME_OF_STUDENT;REGISTRATION_NUMBER;EMAIL_ADDRESS\nNg;Zoë;7;z@example.com\n")
	opened.Want(t, 0, "", "Opened Period 3:")
	opened.Want(t, 0, "", "To begin, press s")
	update := "roster --update " + strings.TrimSpace(opened.Stdout)
	for _, poorer := range []string{"id,email\n7,z@example.com\n", "id,name\n7,Zoe Ng\n", "id,last name\n7,Ng\n"} {
		send(update, poorer).Want(t, 0, "Zoë Ng", "Corrected: 0")
	}
}

func TestTheBoardSaysWhoIsAway(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	code := s.newClass(t, "--paced")
	s.student(t, "ann").Begin(t, "join "+code, "Waiting for your teacher")
	s.student(t, "bo").Begin(t, "join "+code, "Waiting for your teacher").Finish("q\n")
	s.class(t, "start "+code)
	board := s.class(t, "board "+code)
	if !regexp.MustCompile(`(?s)1 of 2 here, playing.*bo .* away`).MatchString(board) || strings.Count(board, "away") != 1 {
		t.Error(board)
	}
}
