package main

import (
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/command"
	"example.com/guessh/sshapp"
)

type serve struct {
	Listen        string     `env:"GUESSH_LISTEN" default:"127.0.0.1:2222" placeholder:"ADDRESS" help:"Where to listen; :2222 lets other machines in"`
	Data          string     `env:"GUESSH_DATA" placeholder:"FOLDER" help:"Where to keep the server's files (default $$XDG_STATE_HOME/guessh, else ~/.local/state/guessh)"`
	Rules         game.Rules `env:"GUESSH_RULES" default:"range" placeholder:"RULES" help:"The game for a player who names none"`
	PublicAddress string     `env:"GUESSH_PUBLIC_ADDRESS" placeholder:"HOST[:PORT]" help:"The address to show in printed commands"`

	Rate  float64 `env:"GUESSH_RATE" default:"20" placeholder:"N" help:"New games a second from one address"`
	Burst int     `env:"GUESSH_BURST" default:"1000" placeholder:"N" help:"New games at once from one address"`

	LogLevel  logLevel  `env:"GUESSH_LOG_LEVEL" default:"info" enum:"debug,info,warn,error" placeholder:"LEVEL" help:"debug, info, warn or error"`
	LogFormat logFormat `env:"GUESSH_LOG_FORMAT" default:"text" enum:"text,json,logfmt" placeholder:"FORMAT" help:"text, json or logfmt"`
}

// Validate is called by the parser, so that a bad value is a usage error.
func (o *serve) Validate() error {
	if err := checkListenAddress("--listen", o.Listen); err != nil {
		return err
	}
	if _, err := command.ParseHost(o.PublicAddress); err != nil && o.PublicAddress != "" {
		return fmt.Errorf("--public-address: %w", err)
	}
	for flag, value := range map[string]float64{"--rate": o.Rate, "--burst": float64(o.Burst)} {
		if value < 0 || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("%s must be 0 or more", flag)
		}
	}
	return o.findDataFolder()
}

func checkListenAddress(flag, address string) error {
	_, port, _ := net.SplitHostPort(address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return fmt.Errorf("%s: %q is not HOST:PORT or :PORT, such as 127.0.0.1:2222", flag, address)
	}
	return nil
}

func (o *serve) findDataFolder() error {
	if o.Data != "" {
		return nil
	}
	state := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) { // the XDG specification says to ignore a relative one
		home, err := os.UserHomeDir()
		if err != nil {
			return errors.New("there is no home folder to keep the host key in; name a folder with --data")
		}
		state = filepath.Join(home, ".local", "state")
	}
	o.Data = filepath.Join(state, "guessh")
	return nil
}

func (o *serve) limits() sshapp.Limits {
	return sshapp.Limits{Rate: o.Rate, Burst: o.Burst, HandshakeTimeout: 20 * time.Second, IdleTimeout: 15 * time.Minute}
}
