// Package sshapp serves guessh over SSH.
//
// For a whole server, give [New] a [Config] with the host keys, call [Server.Serve] with a listener,
// and stop with [Server.Shutdown].
//
// To add the games to a wish server of your own, list [Games], [Logging] and [RateLimit] among its middleware.
// A Server is made of the same three, and adds the guards that need the connection itself:
// against floods, stalled clients and handshakes that never end.
package sshapp

import (
	"cmp"
	"crypto"
	"log/slog"
	"net"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/play"
)

// Config describes a server. Only HostKeys is required.
type Config struct {
	// HostKeys are Ed25519, ECDSA or RSA keys, as package hostkeys loads them.
	HostKeys []crypto.Signer
	// Rules is the game for a player who names none.
	Rules game.Rules
	// Assignments is a folder of teachers' assignment files, each offered by its name.
	Assignments string
	// Default, if set, replaces Rules. It is the name of a built-in game or of a file in Assignments.
	Default string
	// Menu gives a player who names no game, and has a terminal, the menu.
	Menu bool
	// PublicAddress is the "host" or "host:port" to show in printed commands.
	PublicAddress string
	// Log receives one record for each start, end and refusal.
	Log    *slog.Logger
	Limits Limits
	// TrustedProxies may name the player's address in a PROXY header.
	TrustedProxies []netip.Prefix
	// Teachers is the path of an authorized_keys file. Only its keys log in as "teacher".
	Teachers string
}

// A Server gives every SSH channel a game of its own.
type Server struct {
	ssh      *ssh.Server
	games    games
	limiter  *limiter
	recorder *recorder
	limits   Limits // in force
	tuning   tuning

	proxies    []netip.Prefix
	teachers   *teachers
	algorithms gossh.Algorithms

	connections *connectionLimits
	unread      atomic.Int64 // bytes, over all channels

	stopping chan struct{}
	playing  sync.WaitGroup // games
	serving  sync.WaitGroup // connections

	mu        sync.Mutex
	listeners []net.Listener
	conns     map[*connection]struct{}
}

// tuning holds the limits that have no flag. Tests change them.
type tuning struct {
	greeting  time.Duration // for a new connection to say anything
	write     time.Duration // for a client to take our output
	hangUp    time.Duration // for a client to leave after its last game
	keepalive time.Duration // between two questions to a client in a class

	// Bytes a second on one connection. They are far above typing, and keep a
	// flood of tiny packets, resizes or answers from taking the others' processor time.
	inputRate, outputRate rate.Limit
}

func defaultTuning() tuning {
	return tuning{
		greeting: greetingWait, write: 20 * time.Second, hangUp: 20 * time.Second, keepalive: 45 * time.Second,
		inputRate: 16 << 10, outputRate: 256 << 10,
	}
}

// The import paths github.com/charmbracelet/wish (v1.4.7), ssh and log were the project's choice. Upstream has since moved
// to charm.land, and fixes bugs only there, so each gap in these versions has a guard of ours, with a comment and a test.
// Name the version when you fetch wish, since @latest can give an older one. Keep golang.org/x/crypto at its newest.
// Only this package imports wish and its ssh, and only cmd/guessh/log.go imports log, so moving is a small change.

// New returns a server that is ready to Serve.
func New(config Config) (*Server, error) { return NewWithClasses(config, nil) }

// NewWithClasses is New for the guessh command, which passes in its classes' commands so that other programs link no database.
func NewWithClasses(config Config, commands []cli.Command) (server *Server, err error) {
	log := cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	limits := config.Limits.inForce()
	s := &Server{
		limiter:     newLimiter(limits),
		recorder:    newRecorder(log),
		limits:      limits,
		tuning:      defaultTuning(),
		proxies:     config.TrustedProxies,
		algorithms:  algorithms(),
		connections: newConnectionLimits(limits),
		stopping:    make(chan struct{}),
		conns:       map[*connection]struct{}{},
	}
	if config.Teachers != "" {
		s.teachers, err = loadTeachers(config.Teachers, log)
		if err != nil {
			return nil, err
		}
	}
	s.games, err = findGames(config, slices.Clip(commands), log)
	if err != nil {
		return nil, err
	}
	s.recorder.metrics.describe(s)
	s.ssh, err = wish.NewServer(
		wish.WithVersion("guessh"),
		withHostKeys(config.HostKeys),
		s.withCallbacks,
		// The last middleware in the list runs first.
		wish.WithMiddleware(s.serveEveryCommand, s.logKnownCommands, s.countGames, s.limiter.middleware),
	)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func findGames(config Config, commands []cli.Command, log *slog.Logger) (g games, err error) {
	g.usual.PrefersMenu = config.Menu
	g.usual.HasChecker = slices.ContainsFunc(commands, func(c cli.Command) bool { return c.Name == "check" })
	if !g.usual.HasChecker {
		commands = append(commands, play.CheckAdviceCommand())
	}
	g.commands = play.Commands(commands...)
	g.usual.Host, err = cli.ParseHost(cmp.Or(config.PublicAddress, "HOST"))
	if err != nil {
		return g, err
	}
	if config.Assignments != "" {
		reserved := slices.Concat(g.commands.Words(), cli.LocalWords, []string{cli.TeacherLogin})
		g.usual.Assignments.Folder, err = assignment.OpenFolder(config.Assignments, reserved, log)
		if err != nil {
			return g, err
		}
	}
	g.usual.Default, err = g.usual.Assignments.Named(cmp.Or(config.Default, config.Rules.String()))
	if err != nil {
		return g, exit.BadUsage.Errorf("the default game: %v", err)
	}
	return g, nil
}

// serveEveryCommand is Games with no handler after it, so it also explains a command that is unknown.
func (s *Server) serveEveryCommand(ssh.Handler) ssh.Handler { return s.games.serve }

// logKnownCommands treats any other as a refusal, of which only a sample is logged. Robots send such commands all day.
func (s *Server) logKnownCommands(next ssh.Handler) ssh.Handler {
	logged := s.recorder.middleware(next)
	return func(session ssh.Session) {
		if s.games.knows(session.RawCommand()) {
			logged(session)
			return
		}
		s.recorder.unknownCommand(session)
		next(session)
	}
}

func (s *Server) withCallbacks(server *ssh.Server) error {
	server.ConnCallback = rememberConnection
	server.ServerConfigCallback = s.handshakeConfig
	server.ChannelHandlers = map[string]ssh.ChannelHandler{"default": s.serveChannel}
	return nil
}

// survivePanic is deferred on every goroutine that serves a connection.
func (s *Server) survivePanic(cleanUp func()) {
	if cause := recover(); cause != nil {
		s.recorder.panicked(cause, debug.Stack())
		cleanUp()
	}
}
