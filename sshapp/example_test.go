package sshapp_test

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"log/slog"
	"net"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/sshapp"
)

func Example() {
	_, key, err := ed25519.GenerateKey(nil) // a lasting server gets its keys from hostkeys.Load
	must(err)
	server, err := sshapp.New(sshapp.Config{HostKeys: []crypto.Signer{key}})
	must(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(err)
	go func() { must(server.Serve(listener)) }()
	defer server.Shutdown(context.Background())

	fmt.Print(run(listener, key, "watch --secret 25"))
	// Output:
	// The computer's guess is 50.
	// Sorry, your guess is too high, try again.
	// The computer's guess is 25.
	// Congrats, you guessed the correct number, 25.
}

// The games can stand beside the commands of any wish server.
func ExampleGames() {
	hello := func(ssh.Handler) ssh.Handler {
		return func(session ssh.Session) { wish.Println(session, "Hello, "+session.User()+"!") }
	}
	_, key, err := ed25519.GenerateKey(nil)
	must(err)
	keyFile, err := gossh.MarshalPrivateKey(key, "")
	must(err)
	server, err := wish.NewServer(
		wish.WithHostKeyPEM(pem.EncodeToMemory(keyFile)),
		wish.WithMiddleware( // the last runs first
			hello,
			sshapp.Games(),
			sshapp.Logging(slog.New(slog.DiscardHandler)),
			sshapp.RateLimit(sshapp.Limits{MaxPerAddress: 10}),
		),
	)
	must(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(err)
	go func() { _ = server.Serve(listener) }()
	defer func() { _ = server.Close() }()

	fmt.Print(run(listener, key, "hello"))
	fmt.Print(run(listener, key, "watch --secret 50"))
	// Output:
	// Hello, ann!
	// The computer's guess is 50.
	// Congrats, you guessed the correct number, 50.
}

// run does what "ssh ann@HOST COMMAND" would.
func run(server net.Listener, hostKey ed25519.PrivateKey, command string) string {
	public, err := gossh.NewPublicKey(hostKey.Public())
	must(err)
	config := &gossh.ClientConfig{User: "ann", HostKeyCallback: gossh.FixedHostKey(public)}
	client, err := gossh.Dial("tcp", server.Addr().String(), config)
	must(err)
	defer func() { _ = client.Close() }()
	session, err := client.NewSession()
	must(err)
	screen, err := session.Output(command)
	must(err)
	return string(screen)
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
