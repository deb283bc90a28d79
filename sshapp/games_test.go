package sshapp

import (
	"crypto"
	"crypto/ed25519"
	"log/slog"
	"net"
	"strings"
	"testing"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/sshtest"
)

// mount serves middleware on a plain wish server, in front of a handler that repeats its command.
func mount(t *testing.T, middleware ...wish.Middleware) (address string) {
	t.Helper()
	echo := func(ssh.Handler) ssh.Handler {
		return func(session ssh.Session) { wish.Print(session, "passed on: "+session.RawCommand()) }
	}
	_, key, _ := ed25519.GenerateKey(nil)
	server, err := wish.NewServer(
		withHostKeys([]crypto.Signer{key}), wish.WithMiddleware(append([]wish.Middleware{echo}, middleware...)...))
	sshtest.Check(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	sshtest.Check(t, err)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener.Addr().String()
}

func loggingTo(records *sshtest.Buffer) wish.Middleware {
	return Logging(slog.New(slog.NewTextHandler(records, nil)))
}

func TestGamesServesOnlyPlayingCommands(t *testing.T) {
	records := &sshtest.Buffer{}
	client := sshtest.Connect(t, mount(t, Games(), loggingTo(records)), "ann")
	client.Run(t, "", "1 1 1").Want(t, 0, won, "")
	client.Run(t, "hints", "1\r1\rn\r", xterm()).Want(t, 0, "guess: 1\r\nCorrect. You got it in 1 guesses.\r\nDo", "")
	client.Run(t, "hints", "5").Want(t, 1, "", "input ended")
	client.Run(t, "watch --nonsense", "").Want(t, 2, "", "unknown option")
	for _, command := range []string{"assignment list", "check", "scp -t .", `say "oh`} {
		client.Run(t, command, "").Want(t, 0, "passed on: "+command, "")
	}
	records.Want(t, "command=hints rules=hints guesses=1 outcome=finished", 1)
	records.Want(t, "command=check duration=", 1)
}

func TestGamesFollowsTheWindowOnAPlainServer(t *testing.T) {
	var session *gossh.Session
	keep := func(s *gossh.Session) error { session = s; return nil }
	player := sshtest.Connect(t, mount(t, Games()), "ann").Begin(t, "", firstPrompt, xterm(), keep)
	player.Answer(t, "1", "largest number: ") // by now Games has read the terminal, which the library does not lock
	for range 100 {
		sshtest.Check(t, session.WindowChange(24, 30))
	}
	_, err := session.SendRequest("after-the-changes", true, nil)
	sshtest.Check(t, err)
	player.Finish("help\rq\r").Want(t, 0, "Find my secret, a whole\r\n", "")
}

// A crashingSession panics when it is read.
type crashingSession struct{ ssh.Session }

func (crashingSession) Read([]byte) (int, error) { panic("boom") }

func TestGamesSurvivesAPanicOnAPlainServer(t *testing.T) {
	crash := func(next ssh.Handler) ssh.Handler {
		return func(session ssh.Session) { next(crashingSession{session}) }
	}
	records := &sshtest.Buffer{}
	client := sshtest.Connect(t, mount(t, Games(), loggingTo(records), crash), "ann")
	client.Run(t, "", "").Want(t, 1, "", "made a mistake")
	records.Want(t, "cause=boom", 1)
	client.Run(t, "watch --secret 50", "").Want(t, 0, "Congrats", "")
}

func TestRateLimitOnAPlainServer(t *testing.T) {
	address := mount(t, Games(), RateLimit(Limits{MaxPerAddress: 1, IdleTimeout: Off}))
	first := sshtest.Connect(t, address, "ann").Begin(t, "", firstPrompt)
	sshtest.Connect(t, address, "bo").Run(t, "other", "").Want(t, 75, "", "open from your address")
	first.Finish("q").Want(t, 0, "", "")
	sshtest.Connect(t, address, "bo").Run(t, "other", "").Want(t, 0, "passed on", "")

	idler := sshtest.Connect(t, mount(t, Games(), RateLimit(Limits{IdleTimeout: brief})), "ann").Begin(t, "", firstPrompt)
	idler.Wait().Want(t, 1, "", "so the game is over")
}

func TestLimitsLeftUnsetAreTheDefaults(t *testing.T) {
	want := DefaultLimits()
	want.Rate, want.Burst, want.MaxWaiting = 0, 5, 5000
	if got := start(t, Config{Limits: Limits{Rate: Off, Burst: 5}}).limits; got != want {
		t.Errorf("got %+v", got)
	}
}

func TestEveryPromptLeadsSomewhere(t *testing.T) {
	server := start(t, Config{})
	client := server.connect(t)
	client.Run(t, "", "watch --secret 50\n").Want(t, 0, "number: \nThe computer's guess is 50.", "")
	client.Run(t, "classic", "p\nHints --max 1\n1 n").Want(t, 0, "Thanks for playing.", "")
	client.Run(t, "hints", "menu\nrange\nmenu\nq\n").Want(t, 0, "smallest number: \n\nGuess the number", "")
	client.Run(t, "range", "watch --oops\n1 1 1").Want(t, 0, won, "")
	server.records.Want(t, "command=classic rules=hints guesses=1 outcome=finished", 1)
	if got := client.Run(t, "range", "assignment\ncheck\njoin\nq"); strings.Count(got.Stdout, "is not a whole number") != 3 {
		t.Error(got.Stdout)
	}
	logins := map[string]string{"watch": "Congrats", "Menu": "Choose", "think": "Think of", "daily": "puzzle", "check": "Welcome"}
	for login, want := range logins {
		sshtest.Connect(t, server.address, login).Run(t, "", "q").Want(t, 0, want, "")
	}
}
