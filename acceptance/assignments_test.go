package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/guessh/internal/sshtest"
)

const examplesFolder = "../internal/assignment/examples"

func example(name string) string { return filepath.Join(examplesFolder, name+".toml") }

func exampleText(t *testing.T, name string) string {
	return run(t, "", "guessh", "assignment", "example", name).Stdout
}

func save(t testing.TB, path, text string) string {
	t.Helper()
	sshtest.Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	sshtest.Check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestTheExamplesPlayLocallyAndOverSSH(t *testing.T) {
	t.Parallel()
	server := serve(t, "--assignments", filepath.Dir(example("six")))
	client := sshtest.Connect(t, server.address, "ann")
	for _, test := range []struct{ name, input, ending string }{
		{"fifty", "1 50 7", "Too small.\nYour guess: Too large.\nYour guess: That is it! Guesses used: 3.\n"},
		{"six", "Zoë Ng\n1 2 3 4 5 6", "Try 6 of 6: Mine is bigger.\nThat was the last try. Mine was 7.\n"},
		{
			"devinette", "9 sept\n10 7 non",
			"entier.\nTa proposition : Reste entre 1 et 9.\nTa proposition : Trouvé du premier coup !\nOn rejoue (oui/non) ? À bientôt.\n",
		},
		{"updown", "3 9 7", "100: Up from 3: Down from 9: Stop there: 7 is right.\n"},
	} {
		local := run(t, test.input, "guessh", example(test.name), "--secret", "7")
		local.Want(t, 0, test.ending, "")
		if local.Stderr != "" || client.Run(t, test.name+" --secret 7", test.input) != local {
			t.Errorf("%s differs over SSH, or warns: %+v", test.name, local)
		}
		sshtest.Connect(t, server.address, test.name).Run(t, "--secret 7", test.input).Want(t, 0, local.Stdout, "")
		watched := run(t, "", "guessh", "watch", example(test.name), "--seed", "3", "--explain", "--review")
		watched.Want(t, 0, "\n  Round skill 100", "")
		client.Run(t, "watch "+test.name+" --seed 3 --explain --review", "").Want(t, 0, watched.Stdout, "")
		client.Run(t, "help", "").Want(t, 0, test.name, "")
		client.Run(t, "assignment list", "").Want(t, 0, "\n"+test.name+" ", "")
		client.Run(t, "assignment show "+test.name, "").Want(t, 0, exampleText(t, test.name), "")
		client.Run(t, "assignment handout "+test.name, "").Want(t, 0, "guessh check "+test.name+".toml -- ", "")
	}
	run(t, "", "guessh", "assignment", "handout", example("six")).Want(t, 0, "call you?␣«Sam»\nHello, Sam.", "")
	run(t, "Al\n1 2 3 4 5 6", "guessh", example("six"), "--secret", "30", "--review").Want(t, 0, "The tries ran out. ", "")
}

func TestOverSSHANameIsNeverAPath(t *testing.T) {
	t.Parallel()
	path, _ := filepath.Abs(example("six"))
	address := serve(t, "--assignments", t.TempDir()).address
	for _, command := range []string{"", "watch ", "help ", "assignment show ", "assignment handout "} {
		for _, word := range []string{path, example("six"), strings.TrimSuffix(path, ".toml")} {
			sshtest.Connect(t, address, "ann").Run(t, command+word, "").Want(t, 2, "", "unknown")
		}
	}
	sshtest.Connect(t, address, example("six")).Run(t, "", "").Want(t, 1, firstPrompt, "")
}

func TestTheFolderIsRereadAndTheLastGoodVersionStays(t *testing.T) {
	t.Parallel()
	dir, fifty := t.TempDir(), exampleText(t, "fifty")
	path := save(t, filepath.Join(dir, "mine.toml"), fifty)
	server := serve(t, "--assignments", dir, "--rules", "mine")
	client := sshtest.Connect(t, server.address, "ann")
	client.Run(t, "", "").Want(t, 1, "from 1 to 50", "")
	save(t, path, strings.Replace(fifty, "50", "60", 1))
	client.Run(t, "", "").Want(t, 1, "from 1 to 60", "")

	save(t, path, fifty+"oops = 1\n")
	for _, name := range []string{"New", "watch", "hints", "serve", "teacher"} {
		save(t, filepath.Join(dir, name+".toml"), fifty)
	}
	client.Run(t, "mine", "").Want(t, 1, "from 1 to 60", "")
	client.Run(t, "new", "").Want(t, 1, "from 1 to 50", "")
	client.Run(t, "watch --secret 50", "").Want(t, 0, "Congrats", "")
	if log := server.stderr.Want(t, "rules=classic", 1); !strings.Contains(log, "mine.toml:15: unknown key") {
		t.Error(log)
	}
	if log := server.stderr.String(); strings.Count(log, "assignment skipped") != 5 {
		t.Errorf("want each problem once:\n%s", log)
	}
	sshtest.Check(t, os.Remove(filepath.Join(dir, "New.toml")))
	client.Run(t, "new", "").Want(t, 2, "", "unknown command")
	run(t, "", "guessh", path).Want(t, 2, "", "mine.toml:15: unknown key")
	run(t, "", serveCommand(t, "--assignments", dir, "--rules", "mine")...).Want(t, 2, "", `unknown rules "mine"`)
}

func TestAClassKeepsItsOwnAssignmentAndCanLoseRounds(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := save(t, filepath.Join(dir, "six.toml"), exampleText(t, "six"))
	s := openSchool(t, "--assignments", dir)
	code := s.newClass(t, "six --rounds 2 --review")
	sshtest.Check(t, os.Remove(path))
	s.student(t, "ann").Run(t, "join "+code, "0 0 0").Want(t, 1, "you have 6 tries.\nTry 1 of 6: ", "")
	s.kill()
	s.start(t)

	s.student(t, "ann").Run(t, "join "+code, "0 0 0").Want(t, 1, "Try 6 of 6: Mine is bigger.\nThat was the last try.", "")
	secret := s.export(t, code)[1].Secret
	s.student(t, "ann").Run(t, "join "+code, fmt.Sprint(secret)).Want(t, 0, "Well found, ann", "")
	s.student(t, "ann").Run(t, "join "+code, "").Want(t, 0, "Round 1: did not find", "")
	if rounds, board := s.export(t, code), s.class(t, "board "+code); rounds[0].Status != "lost" ||
		rounds[1].Status != "won" || !strings.Contains(board, "done") {
		t.Errorf("%+v\n%s", rounds, board)
	}
}
