package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"example.com/guessh/hostkeys"
	"example.com/guessh/internal/cli"
	"example.com/guessh/sshapp"
)

func serveCommand() cli.Command {
	return cli.Command{
		Name:     "serve",
		For:      cli.Hosting,
		Getenv:   os.Getenv,
		Summary:  "Serve the games over SSH",
		Examples: []string{"serve", "serve --listen :2222 --public-address guess.example.com:2222"},
		New:      func() cli.Runner { return &serve{} },
	}
}

func (o *serve) Run(s *cli.Session) error {
	// Caught from here on, so that a signal right after the banner stops us cleanly.
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as nohup leaves it
		signal.Notify(signals, syscall.SIGHUP)
	}
	signal.Ignore(syscall.SIGPIPE) // or the log's reader could end the server by leaving

	go saveMemoryWhenCrowded()
	log, flushLog := newQueuedLog(os.Stderr, o.LogFormat, o.LogLevel)
	defer flushLog()
	if data := string(o.Data); cli.Unquote(data) != data || strings.HasPrefix(data, "~") {
		log.Warn("a data folder has just this odd name, so it is used; to mend that, stop the server and move it", "data", data)
	}
	listener, err := listen("--listen", o.Listen)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	keys, err := o.loadHostKeys(log)
	if err != nil {
		return err
	}
	school, closeSchool, err := o.openSchool(log)
	if err != nil {
		return err
	}
	defer closeSchool()
	bound := listener.Addr().(*net.TCPAddr)
	config := sshapp.Config{
		Assignments:    string(o.Assignments),
		Default:        o.Rules,
		Menu:           o.Menu,
		PublicAddress:  cmp.Or(o.PublicAddress, guessAddress(bound)),
		Log:            log,
		Limits:         o.limits(openFileLimit(), log),
		TrustedProxies: o.TrustedProxies,
		Teachers:       string(o.Teachers),
	}
	commands := school.Commands()
	if o.Checker != "" {
		commands = append(commands, school.CheckCommand(string(o.Checker)))
	}
	for _, key := range keys {
		config.HostKeys = append(config.HostKeys, key.Signer)
	}
	server, err := sshapp.NewWithClasses(config, commands)
	if err != nil {
		return err
	}
	if err := o.serveMetrics(server, log); err != nil {
		return err
	}
	s.Console.Print(o.banner(bound, config.PublicAddress, keys))
	_ = s.Console.Flush() // the server is of use even if nobody reads this
	return o.serveUntilSignal(server, listener, signals, log)
}

func (o *serve) loadHostKeys(log *slog.Logger) ([]hostkeys.Key, error) {
	folder := filepath.Join(string(o.Data), "hostkeys")
	_, noFolder := os.Stat(folder)
	_, noDatabase := os.Stat(o.databasePath())
	keys, warnings, err := hostkeys.Load(folder)
	if err != nil {
		return nil, o.dataError(err)
	}
	if keys[0].IsNew && (noFolder == nil || noDatabase == nil) {
		warnings = append(warnings, "this data folder was in use, but had no host key, so there is a new one; "+
			"returning players' ssh will warn of an attack, unless you restore "+folder+" from a backup")
	}
	for _, warning := range warnings {
		log.Warn(warning)
	}
	return keys, nil
}

// dataError adds the likely mend to a failure to use the data folder.
func (o *serve) dataError(err error) error {
	if advice := ownerAdvice(string(o.Data)); advice != "" {
		return fmt.Errorf("%s; the failure was: %w", advice, err)
	}
	return fmt.Errorf("%w; or choose another folder with --data", err)
}

// serveMetrics runs until the process ends, so that it can report a stop in progress.
func (o *serve) serveMetrics(server *sshapp.Server, log *slog.Logger) error {
	if o.MetricsListen == "" {
		return nil
	}
	listener, err := listen("--metrics-listen", o.MetricsListen)
	if err != nil {
		return err
	}
	const patience = 10 * time.Second
	web := &http.Server{
		Handler:      server.MetricsHandler(),
		ReadTimeout:  patience,
		WriteTimeout: patience,
		ErrorLog:     slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	log.Info("serving metrics", "address", listener.Addr().String())
	go func() { log.Error("metrics stopped", "error", web.Serve(listener).Error()) }()
	return nil
}

func (o *serve) serveUntilSignal(server *sshapp.Server, listener net.Listener, signals <-chan os.Signal, log *slog.Logger) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-signals:
	}
	log.Info("stopping", "grace", o.Grace.String())
	grace, endGrace := context.WithTimeout(context.Background(), o.Grace)
	defer endGrace()
	go func() {
		<-signals
		endGrace()
	}()
	server.Shutdown(grace)
	return nil
}
