package sshapp

import (
	"context"
	"net"
	"slices"
	"testing"

	"go.uber.org/goleak"

	"example.com/guessh/internal/sshtest"
)

// accepting hands the server a socket whose writes the test can stop, and returns the client's end too.
func (s testServer) accepting(t *testing.T) (ours *cloggedSocket, theirs net.Conn) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	sshtest.Check(t, err)
	defer func() { _ = listener.Close() }()
	theirs, ours = sshtest.Socket(t, "127.0.0.1", listener.Addr().String()), &cloggedSocket{}
	ours.closed, ours.close = context.WithCancel(t.Context())
	ours.Conn, err = listener.Accept()
	sshtest.Check(t, err)
	s.accept(ours)
	return ours, theirs
}

func TestBrokenConnectionsLeaveNothingBehind(t *testing.T) {
	server := start(t, Config{}, func(s *Server) { s.tuning.write = brief })

	defer goleak.VerifyNone(t, goleak.IgnoreCurrent(), goleak.IgnoreAnyFunction("example.com/guessh/sshapp.(*Server).Serve"))
	for stage := sshtest.BeforeService; stage <= sshtest.AfterLogin; stage++ {
		raw, err := sshtest.NewRaw(sshtest.Socket(t, "127.0.0.1", server.address), stage)
		sshtest.Check(t, err)
		sshtest.Check(t, raw.Send(sshtest.Invalid(200)...))
		wantClosed(t, raw)
	}
	for _, fail := range []func(*cloggedSocket){
		func(s *cloggedSocket) { s.clogged.Store(true) }, // the client has stopped reading
		func(s *cloggedSocket) { s.broken.Store(true) },  // its window was closed while its keys were on their way
	} {
		ours, theirs := server.accepting(t)
		raw, err := sshtest.NewRaw(theirs, sshtest.AfterLogin)
		sshtest.Check(t, err)
		fail(ours)
		sshtest.Check(t, raw.Send(slices.Repeat([][]byte{sshtest.Ping(0)}, 200)...))
		wantClosed(t, raw)
	}
}
