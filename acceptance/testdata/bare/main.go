// Command bare is the baseline of the benchmarks: the range game on nothing but
// x/crypto/ssh, with no line editing, limits or log, and one write for each answer.
package main

import (
	"crypto/ed25519"
	"fmt"
	"io"
	"math/rand/v2"
	"net"

	"golang.org/x/crypto/ssh"
)

func main() {
	_, key, _ := ed25519.GenerateKey(nil)
	signer, _ := ssh.NewSignerFromKey(key)
	config := &ssh.ServerConfig{NoClientAuth: true}
	config.AddHostKey(signer)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	fmt.Printf("Listening on %s\nTo play: ssh\n", listener.Addr())
	for {
		if socket, err := listener.Accept(); err == nil {
			go serve(socket, config)
		}
	}
}

func serve(socket net.Conn, config *ssh.ServerConfig) {
	defer func() { _ = socket.Close() }()
	_, offers, requests, err := ssh.NewServerConn(socket, config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for offer := range offers {
		channel, requests, err := offer.Accept()
		if err != nil {
			return
		}
		for request := range requests {
			_ = request.Reply(true, nil)
			if request.Type == "shell" {
				break
			}
		}
		go ssh.DiscardRequests(requests)
		play(channel)
		_, _ = channel.SendRequest("exit-status", false, make([]byte, 4))
		_ = channel.Close()
	}
}

// play expects both ends on the first line, and each line in a packet of its own.
func play(channel ssh.Channel) {
	buffer := make([]byte, 64)
	ask := func(text string, answers ...any) bool {
		_, _ = io.WriteString(channel, text)
		size, _ := channel.Read(buffer)
		_, err := fmt.Sscan(string(buffer[:size]), answers...)
		return err == nil
	}
	var smallest, largest, guess int
	if !ask("Welcome to the GUESSING GAME!\r\nPlease provide the smallest number: \r\n", &smallest, &largest) {
		return
	}
	secret, reply := smallest+rand.IntN(largest-smallest+1), "I've generated a number. Try to guess it!"
	for count := 1; ask(reply+"\r\nPlease provide the next guess: ", &guess); count++ {
		switch {
		case guess < secret:
			reply = "Your number is too small. Try again!"
		case guess > secret:
			reply = "Your number is too big. Try again!"
		default:
			_, _ = fmt.Fprintf(channel, "You've done it! You guessed the number %d in %d guesses!\r\n", secret, count)
			return
		}
	}
}
