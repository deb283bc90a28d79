package sshapp

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strings"
	"testing"

	"go.uber.org/goleak"
	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/game"
	"example.com/guessh/internal/sshtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	firstPrompt = "smallest number: "
	guessPrompt = "next guess: "
	won         = "You've done it!"
)

type testServer struct {
	*Server
	address string
	records *sshtest.Buffer
}

// start serves config on loopback until the test ends, after each of adjust.
func start(t *testing.T, config Config, adjust ...func(*Server)) testServer {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	sshtest.Check(t, err)
	_, key, _ := ed25519.GenerateKey(nil)
	records := &sshtest.Buffer{}
	config.HostKeys = append(config.HostKeys, crypto.Signer(key))
	config.Log = slog.New(slog.NewTextHandler(records, nil))
	server, err := New(config)
	sshtest.Check(t, err)
	for _, change := range adjust {
		change(server)
	}
	served := make(chan error, 1)
	go func() { served <- server.Serve(listener) }()
	t.Cleanup(func() {
		server.Shutdown(ended())
		sshtest.Check(t, <-served)
	})
	return testServer{server, listener.Addr().String(), records}
}

func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func (s testServer) connect(t *testing.T) sshtest.Client {
	t.Helper()
	return sshtest.Connect(t, s.address, "ann")
}

// stillServes plays a whole game on a new connection.
func (s testServer) stillServes(t *testing.T) {
	t.Helper()
	s.connect(t).Run(t, "range", "1 1 1").Want(t, 0, won, "")
}

func xterm() func(*gossh.Session) error { return sshtest.Terminal("xterm", 80, 24) }

func TestNewWritesNoKeyOfItsOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	_, err := New(Config{})
	if files, _ := os.ReadDir("."); err == nil || len(files) > 0 {
		t.Errorf("files %v, %v", files, err)
	}
}

func TestChannelsOfOneConnectionShareNothing(t *testing.T) {
	client := start(t, Config{}).connect(t)
	withTerminal := client.Begin(t, "hints --secret 1", "value: ", sshtest.Terminal("xterm", 0, 0))
	without := client.Begin(t, "hints --secret 2", "value: ")

	got := withTerminal.Finish("2\r1\rn\r")
	want := "2\r\nYou can do it in 1 guesses or less.\r\nEnter your guess: 1\r\nCorrect. You got it in 1 guesses.\r\n" +
		"Do you want to play again (y/n): n\r\nThanks for playing.\r\n"
	if got != (sshtest.Result{Stdout: want}) {
		t.Errorf("with a terminal: %#v", got)
	}
	got = without.Finish("2\n2\nn\n")
	want = "You can do it in 1 guesses or less.\nEnter your guess: Correct. You got it in 1 guesses.\n" +
		"Do you want to play again (y/n): Thanks for playing.\n"
	if got != (sshtest.Result{Stdout: want}) {
		t.Errorf("without: %#v", got)
	}
}

func TestChoosingTheRules(t *testing.T) {
	server := start(t, Config{Rules: game.Classic})
	for _, test := range []struct{ login, command, want string }{
		{"ann", "", "Would you like"},
		{"Hints", "", "What's the maximum"},
		{"hints", "range", "Welcome"},
		{"ann", "--seed 1", "Would you like"},
	} {
		sshtest.Connect(t, server.address, test.login).Run(t, test.command, "quit").Want(t, 0, test.want, "")
	}
}

func TestOnlyATerminalWithNoCommandIsPointedToHelp(t *testing.T) {
	client := start(t, Config{PublicAddress: "guess.example.com"}).connect(t)
	client.Run(t, "", "1 1 1\r", xterm()).
		Want(t, 0, won, "There is more to try:\r\n  ssh -t guess.example.com menu\r\n")
	for _, got := range []sshtest.Result{client.Run(t, "", "1 1 1"), client.Run(t, "range", "1 1 1\r", xterm())} {
		if got.Stderr != "" || got.Status != 0 {
			t.Errorf("%#v", got)
		}
	}
}

func TestExitStatuses(t *testing.T) {
	client := start(t, Config{}).connect(t)
	client.Run(t, "range", "1").Want(t, 1, "", "input ended")
	client.Run(t, "range", "\x04", xterm()).Want(t, 1, "", "input ended")
	client.Run(t, "range", "1\x03", xterm()).Want(t, 130, "", "")
	client.Run(t, "watch --delay 10s --secret 1", "\x03", xterm()).Want(t, 130, "", "")
	client.Run(t, `range --secret "5`, "").Want(t, 2, "", "never closed")
	client.Run(t, strings.Repeat("a", 30_000), "").Want(t, 2, "", "longer than")
}

func TestAnEndlessLineEndsTheGame(t *testing.T) {
	if testing.Short() {
		t.Skip("sends 3 MiB at the speed limit")
	}
	t.Parallel()
	start(t, Config{}).connect(t).Run(t, "range", strings.Repeat("1", 3<<20)).Want(t, 1, "", "64 KiB")
}

func TestThereIsNothingButGames(t *testing.T) {
	server := start(t, Config{})
	client := server.connect(t)
	for _, command := range []string{"serve", "version", "sh -c id"} {
		client.Run(t, command, "").Want(t, 2, "", "unknown command")
	}
	client.Run(t, "scp -t x", "").Want(t, 2, "", "run: ssh HOST check")
	if _, err := client.Dial("tcp", server.address); err == nil {
		t.Error("local forwarding was granted")
	}
	if _, err := client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("remote forwarding was granted")
	}
}

func TestTeacherIsReserved(t *testing.T) {
	server := start(t, Config{})
	for i, login := range []string{"teacher", "TeaCher"} {
		if _, err := sshtest.Dial(server.address, login, gossh.Password("hunter2"),
			gossh.PublicKeys(sshtest.NewKey(t))); err == nil {
			t.Fatalf("%s got in", login)
		}
		server.records.Want(t, "reason=not-a-teacher", i+1)
	}
}

func TestRateLimit(t *testing.T) {
	server := start(t, Config{Limits: Limits{Rate: 0.001, Burst: 2}})
	server.stillServes(t)
	server.stillServes(t)
	got := server.connect(t).Run(t, "", "1 1 1")
	got.Want(t, 75, "", "too many new games from your address; try again in ")
	if records := server.records.Want(t, "msg=refused reason=rate", 1); got.Stdout != "" ||
		strings.Count(records, "msg=start") != 2 {
		t.Errorf("stdout %q, log:\n%s", got.Stdout, records)
	}
}

func TestTheEndRecordSaysWhatHappened(t *testing.T) {
	server := start(t, Config{})
	server.connect(t).Run(t, "hints --secret 5", "9 4 5 n")
	server.records.Want(t, `user=ann command="hints --secret 5" rules=hints guesses=2 outcome=finished duration=`, 1)
	server.connect(t).Begin(t, "", firstPrompt).Client.Hangup()
	records := server.records.Want(t, "outcome=disconnected", 1)
	for id := 1; id <= 2; id++ {
		if strings.Count(records, fmt.Sprintf("id=%d address=127.0.0.1:", id)) != 2 {
			t.Errorf("game %d does not have two records:\n%s", id, records)
		}
	}
}

func TestLeavingAndDigitsInGroups(t *testing.T) {
	client := start(t, Config{}).connect(t)
	client.Run(t, "range", "x\nQ").Want(t, 0, "Type q to leave, or menu or help.", "")
	client.Run(t, "range", "EXIT").Want(t, 0, "", "")
	got := client.Run(t, "range --secret 7", "1\r1 000 000\r1000000\r250 000\r250\u202f500\r9 7\r", xterm())
	got.Want(t, 0, "in 2 guesses", "")
	if strings.Count(got.Stdout, "must have no spaces") != 3 {
		t.Error(got.Stdout)
	}
	client.Run(t, "range --secret 100", "1 100\r50 100\r", xterm()).Want(t, 0, "in 2 guesses", "")
	client.Run(t, "range --secret 0", "0 1000000\n250 000\n").Want(t, 0, "in 2 guesses", "") // a script's words are answers
}
