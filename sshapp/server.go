// Package sshapp serves guessh over SSH: who gets in, their limits, the log,
// and turning each channel into a console.
package sshapp

import (
	"cmp"
	"crypto"
	"errors"
	"log/slog"
	"net"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"

	"example.com/guessh/game"
	"example.com/guessh/internal/command"
	"example.com/guessh/internal/limit"
)

// Config describes a server. Only HostKeys is required.
type Config struct {
	// HostKeys are Ed25519, ECDSA or RSA keys, as package hostkeys loads them.
	HostKeys []crypto.Signer
	// Rules is the game for a player who names none.
	Rules game.Rules
	// PublicAddress is the "host" or "host:port" to show in printed commands.
	PublicAddress string
	// Log receives one record for each start, end and refusal.
	Log    *slog.Logger
	Limits Limits
}

// Limits protects a server. Zero turns a limit off.
type Limits struct {
	Rate  float64 // new games a second from one address
	Burst int     // new games at once from one address, before Rate applies

	HandshakeTimeout time.Duration // from connecting to starting a game
	IdleTimeout      time.Duration // at a prompt with no input
}

// A Server gives every SSH channel a game of its own.
type Server struct {
	ssh      *ssh.Server
	commands command.Set
	host     command.Host
	rules    game.Rules
	log      *slog.Logger
	limits   Limits
	patience patience

	newGames *limit.Rate
	lastID   atomic.Uint64

	stopping chan struct{}
	games    sync.WaitGroup
	serving  sync.WaitGroup // connections

	mu        sync.Mutex
	listeners []net.Listener
	conns     map[*conn]struct{}
}

// patience is how long the server waits for a client. Tests shorten it.
type patience struct {
	write  time.Duration // for a client to take our output
	hangUp time.Duration // for a client to leave after its last game
}

// New returns a server that is ready to Serve.
func New(config Config) (*Server, error) {
	host, err := command.ParseHost(cmp.Or(config.PublicAddress, "HOST"))
	if err != nil {
		return nil, err
	}
	s := &Server{
		commands: command.NewSet(),
		host:     host,
		rules:    config.Rules,
		log:      cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		limits:   config.Limits,
		patience: patience{write: 20 * time.Second, hangUp: 20 * time.Second},
		newGames: limit.NewRate(config.Limits.Rate, config.Limits.Burst),
		stopping: make(chan struct{}),
		conns:    map[*conn]struct{}{},
	}
	s.ssh, err = wish.NewServer(
		wish.WithVersion("guessh"),
		withHostKeys(config.HostKeys),
		s.withCallbacks,
		// The last one listed runs first.
		wish.WithMiddleware(s.play, s.logGames, s.limitGames),
	)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Server) withCallbacks(server *ssh.Server) error {
	server.ConnCallback = rememberConn
	server.ServerConfigCallback = s.handshakeConfig
	server.ChannelHandlers = map[string]ssh.ChannelHandler{"default": s.serveChannel}
	return nil
}

// Serve accepts players until Shutdown, and then returns nil.
// It closes the listener.
func (s *Server) Serve(listener net.Listener) error {
	defer func() { _ = listener.Close() }()
	if !s.unlessStopping(func() { s.listeners = append(s.listeners, listener) }) {
		return nil
	}
	for {
		socket, err := listener.Accept()
		switch {
		case err == nil:
			s.accept(socket)
		case s.isStopping():
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		}
	}
}

func (s *Server) accept(socket net.Conn) {
	c := newConn(s, socket)
	accepted := s.unlessStopping(func() {
		s.conns[c] = struct{}{}
		s.serving.Go(func() { s.serveConn(c) })
	})
	if !accepted {
		c.drop()
	}
}

func (s *Server) serveConn(c *conn) {
	defer s.forget(c)
	defer s.survivePanic(c.drop)
	c.closeAfter(s.limits.HandshakeTimeout)
	s.ssh.HandleConn(c)
	if !c.loggedIn {
		s.handshakeFailed(c)
	}
}

func (s *Server) forget(c *conn) {
	c.drop()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, c)
}

// survivePanic is deferred on every goroutine that serves a connection.
func (s *Server) survivePanic(cleanUp func()) {
	if cause := recover(); cause != nil {
		s.logPanic(cause, debug.Stack())
		cleanUp()
	}
}
