package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"example.com/guessh/internal/cli"
)

func healthCommand() cli.Command {
	return cli.Command{
		Name:     "health",
		For:      cli.Hosting,
		Getenv:   os.Getenv,
		Summary:  "Check that a server is running and letting players connect",
		Examples: []string{"health", "health --listen :22"},
		New:      func() cli.Runner { return &health{} },
	}
}

type health struct {
	Listen string `variable:"GUESSH_LISTEN" default:"127.0.0.1:2222" placeholder:"ADDRESS" help:"The address that the server listens on"`
}

func (h *health) Validate() error { return checkListenAddress("--listen", h.Listen) }

// Run only exchanges greetings, so that it starts no game and leaves no log record.
func (h *health) Run(s *cli.Session) error {
	const greeting, patience = "SSH-2.0-guessh\r\n", 3 * time.Second
	socket, err := net.DialTimeout("tcp", h.Listen, patience) // with no host, this machine
	if err != nil {
		return fmt.Errorf("no server at %s: %w", h.Listen, err)
	}
	defer func() { _ = socket.Close() }()
	_ = socket.SetDeadline(time.Now().Add(patience))
	_, _ = io.WriteString(socket, greeting) // a failure shows in the read
	answer := make([]byte, len(greeting))
	if _, err := io.ReadFull(socket, answer); err != nil {
		return fmt.Errorf("the server at %s did not answer: %w", h.Listen, err)
	}
	if string(answer) != greeting {
		return fmt.Errorf("the server at %s is not guessh: it said %q", h.Listen, answer)
	}
	s.Console.Print("ok\n")
	return nil
}
