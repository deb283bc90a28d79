package sshapp_test

import (
	"context"
	"crypto"
	"crypto/ed25519"
	"fmt"
	"net"

	"golang.org/x/crypto/ssh"

	"example.com/guessh/sshapp"
)

func Example() {
	_, key, err := ed25519.GenerateKey(nil) // a lasting server gets its keys from hostkeys.Load
	must(err)
	server, err := sshapp.New(sshapp.Config{HostKeys: []crypto.Signer{key}, Limits: sshapp.DefaultLimits()})
	must(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(err)
	go func() { must(server.Serve(listener)) }()
	defer server.Shutdown(context.Background())

	// Any SSH client can now play.
	public, err := ssh.NewPublicKey(key.Public())
	must(err)
	client, err := ssh.Dial("tcp", listener.Addr().String(), &ssh.ClientConfig{
		User: "ann", HostKeyCallback: ssh.FixedHostKey(public),
	})
	must(err)
	defer func() { _ = client.Close() }()
	session, err := client.NewSession()
	must(err)
	screen, err := session.Output("watch --secret 25")
	must(err)
	fmt.Print(string(screen))
	// Output:
	// The computer's guess is 50.
	// Sorry, your guess is too high, try again.
	// The computer's guess is 25.
	// Congrats, you guessed the correct number, 25.
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
