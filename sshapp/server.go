// Package sshapp serves guessh over SSH: who gets in, their limits, the log,
// and turning each channel into a console.
//
// Give [New] a [Config] with the host keys, call [Server.Serve] with a listener, and stop with [Server.Shutdown].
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
	"example.com/guessh/internal/limit"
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
	// Commands are offered beside the games. The guessh command passes in its
	// classes here; other programs leave it nil.
	Commands []cli.Command
}

// Limits protects a server. Zero turns a limit off, so start from [DefaultLimits].
type Limits struct {
	Rate  float64 // new games a second from one address
	Burst int     // new games at once from one address, before Rate applies

	MaxSessions   int // games under way
	MaxPerAddress int // games under way from one address

	HandshakeTimeout time.Duration // from connecting to starting a game
	IdleTimeout      time.Duration // at a prompt with no input
}

// DefaultLimits are those of the guessh command. They let a lecture hall in through one address.
func DefaultLimits() Limits {
	return Limits{
		Rate: 20, Burst: 1000,
		MaxSessions: 10_000, MaxPerAddress: 1000,
		HandshakeTimeout: 2 * time.Minute, // a person may be reading ssh's question about the host key
		IdleTimeout:      15 * time.Minute,
	}
}

// A Server gives every SSH channel a game of its own.
type Server struct {
	ssh         *ssh.Server
	commands    *cli.Set
	hasChecker  bool
	menu        bool
	host        cli.Host
	catalog     assignment.Catalog
	defaultGame *assignment.File
	log         *slog.Logger
	limits      Limits
	tuning      tuning

	proxies    []netip.Prefix
	teachers   *teachers
	algorithms gossh.Algorithms

	connections *connectionLimits
	newGames    *limit.Rate
	sessions    limit.Quota
	unread      atomic.Int64 // bytes, over all channels

	metrics        metrics
	lastID         atomic.Uint64
	troubleRate    *rate.Limiter
	troubleSkipped atomic.Int64

	stopping chan struct{}
	games    sync.WaitGroup
	serving  sync.WaitGroup // connections

	mu        sync.Mutex
	listeners []net.Listener
	conns     map[*connection]struct{}
}

// tuning holds the limits that have no flag. Tests change them.
type tuning struct {
	greeting time.Duration // for a new connection to say anything
	write    time.Duration // for a client to take our output
	hangUp   time.Duration // for a client to leave after its last game

	// Bytes a second on one connection. They are far above typing, and keep a
	// flood of tiny packets, resizes or answers from taking the others' processor time.
	inputRate, outputRate rate.Limit
}

func defaultTuning() tuning {
	return tuning{
		greeting: greetingWait, write: 20 * time.Second, hangUp: 20 * time.Second,
		inputRate: 16 << 10, outputRate: 256 << 10,
	}
}

// The import paths github.com/charmbracelet/wish (v1.4.7), ssh and log were the project's choice. Upstream has since moved
// to charm.land, and fixes bugs only there, so each gap in these versions has a guard of ours, with a comment and a test.
// Name the version when you fetch wish, since @latest can give an older one. Keep golang.org/x/crypto at its newest.
// Only this package imports wish and its ssh, and only cmd/guessh/log.go imports log, so moving is a small change.

// New returns a server that is ready to Serve.
func New(config Config) (*Server, error) {
	host, err := cli.ParseHost(cmp.Or(config.PublicAddress, "HOST"))
	if err != nil {
		return nil, err
	}
	commands := slices.Clip(config.Commands)
	hasChecker := slices.ContainsFunc(commands, func(c cli.Command) bool { return c.Name == "check" })
	if !hasChecker {
		commands = append(commands, play.CheckAdviceCommand())
	}
	s := &Server{
		commands:    play.Commands(commands...),
		hasChecker:  hasChecker,
		menu:        config.Menu,
		host:        host,
		log:         cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		limits:      config.Limits,
		tuning:      defaultTuning(),
		newGames:    limit.NewRate(config.Limits.Rate, config.Limits.Burst),
		proxies:     config.TrustedProxies,
		algorithms:  algorithms(),
		connections: newConnectionLimits(config.Limits),
		sessions:    limit.Quota{PerSource: config.Limits.MaxPerAddress, InAll: config.Limits.MaxSessions},
		troubleRate: rate.NewLimiter(troublePerSecond, troubleBurst),
		stopping:    make(chan struct{}),
		conns:       map[*connection]struct{}{},
	}
	if config.Teachers != "" {
		s.teachers, err = loadTeachers(config.Teachers, s.log)
		if err != nil {
			return nil, err
		}
	}
	if err := s.findGames(config); err != nil {
		return nil, err
	}
	s.metrics = newMetrics(s)
	s.ssh, err = wish.NewServer(
		wish.WithVersion("guessh"),
		withHostKeys(config.HostKeys),
		s.withCallbacks,
		// The last middleware in the list runs first.
		wish.WithMiddleware(s.runCommand, s.logGames, s.limitGames),
	)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Server) findGames(config Config) (err error) {
	if config.Assignments != "" {
		reserved := slices.Concat(s.commands.Words(), cli.LocalWords, []string{cli.TeacherLogin})
		s.catalog.Folder, err = assignment.OpenFolder(config.Assignments, reserved, s.log)
		if err != nil {
			return err
		}
	}
	s.defaultGame, err = s.catalog.Named(cmp.Or(config.Default, config.Rules.String()))
	if err != nil {
		return exit.BadUsage.Errorf("the default game: %v", err)
	}
	return nil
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
		s.logPanic(cause, debug.Stack())
		cleanUp()
	}
}
