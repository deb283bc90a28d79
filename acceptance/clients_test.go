package acceptance

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/guessh/internal/sshtest"
)

const (
	hintsCommand = "hints --secret 44"
	hintsAnswers = "50\n37\n44\nn\n"
	hintsScreen  = "What's the maximum random number value: You can do it in 6 guesses or less.\n" +
		"Enter your guess: Too low.\nEnter your guess: Correct. You got it in 2 guesses.\n" +
		"Do you want to play again (y/n): Thanks for playing.\n"
)

func TestExpectScripts(t *testing.T) {
	t.Parallel()
	need(t, "ssh")
	server := serve(t)
	for _, name := range []string{"range", "hints", "classic", "watch", "menu"} {
		t.Run(name, func(t *testing.T) {
			command := slices.Concat([]string{"expect", name + ".exp", "127.0.0.1", server.port}, sshOptions())
			run(t, "", command...).Want(t, 0, "", "")
		})
	}
	server.stderr.Want(t, "outcome=finished", 5)
}

func TestExpectScriptsFailWithoutAGame(t *testing.T) {
	t.Parallel()
	need(t, "ssh")
	command := slices.Concat([]string{"expect", "range.exp", "teacher@127.0.0.1", serve(t).port}, sshOptions())
	got := run(t, "", command...)
	got.Want(t, 1, "", "ended early")
	got.Want(t, 1, "", "Permission denied")
}

func TestExpectScriptsPlayAnyCommand(t *testing.T) {
	t.Parallel()
	need(t, "ssh")
	bare := slices.Concat([]string{"expect", "range.exp", "--"}, serve(t).ssh("127.0.0.1"))
	run(t, "", bare...).Want(t, 0, "You've done it!", "")
	for _, name := range []string{"range", "hints", "classic"} {
		run(t, "", "expect", name+".exp", "--", "guessh", name).Want(t, 0, "", "")
		run(t, "", "expect", name+".exp", "--", "python3", model(name)).Want(t, 0, "", "")
	}
}

func model(name string) string { return "../internal/homework/check/testdata/models/" + name + ".py" }

func TestExpectScriptsFailAWrongProgram(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ game, right, wrong, want string }{
		"a wrong word":    {"range", "Try to guess", "Try and guess", "expected: I've generated a number. Try to guess it!\n  actual: I've generated a number. Try and"},
		"a wrong prompt":  {"hints", "your guess", "a guess", "expected: Enter your guess: \n  actual: Enter a guess: "},
		"a wrong count":   {"range", "count = 0", "count = 1", "\n  actual: You've done it!"},
		"a wrong promise": {"hints", "reach * 2", "reach * 3", "expected: You can do it in 10 guesses"},
		"all is close":    {"hints", "top // 10", "top", ", when the secret is "},
		"an extra line":   {"classic", "to continue", "to continue\\nBye", "expected: (the end)\n  actual: Bye"},
		"a blank line":    {"range", "guesses!", "guesses!\\n", "(an extra line)"},
		"a hang":          {"range", "count = 0", "input()", "expected: Please provide the next guess: \n  actual: (timed out"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(model(test.game))
			sshtest.Check(t, err)
			program := filepath.Join(t.TempDir(), "guess.py")
			save(t, program, strings.ReplaceAll(string(source), test.right, test.wrong))
			command := []string{"expect", test.game + ".exp", "--", "python3", program}
			if name == "a hang" {
				command = append([]string{"env", "TIMEOUT=3"}, command...)
			}
			run(t, "", command...).Want(t, 1, "", test.want)
		})
	}
}

func TestEveryClientPlaysAWholeGame(t *testing.T) {
	t.Parallel()
	server := serve(t)
	home := []string{"env", "HOME=" + t.TempDir(), "SSH_AUTH_SOCK="}
	for client, command := range map[string][]string{
		"ssh":      server.ssh("ann@127.0.0.1"),
		"plink":    {"plink", "-batch", "-hostkey", server.fingerprint, "-P", server.port, "ann@127.0.0.1"},
		"dbclient": {"dbclient", "-y", "-y", "-p", server.port, "ann@127.0.0.1"},
	} {
		t.Run(client, func(t *testing.T) {
			need(t, client)
			command := slices.Concat(home, command, []string{hintsCommand})
			run(t, hintsAnswers, command...).Want(t, 0, hintsScreen, "")
			run(t, "50\n", command...).Want(t, 1, "Enter your guess: ", "input ended")
		})
	}
	for _, method := range []string{"password", "key"} {
		t.Run("paramiko with a "+method, func(t *testing.T) {
			run(t, hintsAnswers, paramikoPython(t), "testdata/paramiko_game.py", server.port, method, hintsCommand).
				Want(t, 0, hintsScreen, "")
		})
	}
	if log := server.stderr.String(); strings.Contains(log, "anything") || strings.Contains(log, "ssh-rsa") {
		t.Errorf("a password or key is in the log:\n%s", log)
	}
}

// paramikoPython also tries the system's Python, where Debian installs Paramiko.
func paramikoPython(t *testing.T) string {
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(python, "-c", "import paramiko").Run() == nil {
			return python
		}
	}
	missing(t, "Paramiko")
	return ""
}

func TestTwoHundredPipedGamesLoseNothing(t *testing.T) {
	t.Parallel()
	command := serve(t).ssh("127.0.0.1", hintsCommand)
	var players sync.WaitGroup
	for range 8 {
		players.Go(func() {
			for range 25 {
				if got := run(t, hintsAnswers, command...); got != (sshtest.Result{Stdout: hintsScreen}) {
					t.Errorf("%#v", got)
				}
			}
		})
	}
	players.Wait()
}

func TestOtherHostKeysAreServedToo(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	first := serve(t, "--data", data)
	first.kill()
	run(t, "", "ssh-keygen", "-q", "-t", "rsa", "-b", "2048", "-N", "", "-f", filepath.Join(data, "hostkeys", "rsa")).
		Want(t, 0, "", "")
	run(t, "", "ssh-keygen", "-q", "-t", "ecdsa", "-N", "", "-f", filepath.Join(data, "hostkeys", "ecdsa")).Want(t, 0, "", "")
	second := serve(t, "--data", data)
	run(t, hintsAnswers, second.ssh("-o", "HostKeyAlgorithms=ecdsa-sha2-nistp256", "127.0.0.1", hintsCommand)...).
		Want(t, 0, hintsScreen, "")
	run(t, hintsAnswers, second.ssh("-o", "HostKeyAlgorithms=rsa-sha2-256", "127.0.0.1", hintsCommand)...).
		Want(t, 0, hintsScreen, "")
	if second.fingerprint != first.fingerprint {
		t.Errorf("the Ed25519 key changed from %s to %s", first.fingerprint, second.fingerprint)
	}
}
