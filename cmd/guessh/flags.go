package main

import (
	"errors"
	"fmt"
	"math"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli"
	"example.com/guessh/sshapp"
)

type serve struct {
	Listen        string   `variable:"GUESSH_LISTEN" default:"127.0.0.1:2222" placeholder:"ADDRESS" help:"Where to listen; :2222 lets other machines in"`
	Data          cli.Path `variable:"GUESSH_DATA" placeholder:"FOLDER" help:"Where to keep the server's files (default $$XDG_STATE_HOME/guessh, else ~/.local/state/guessh)"`
	Assignments   cli.Path `variable:"GUESSH_ASSIGNMENTS" placeholder:"FOLDER" help:"Offer each NAME.toml in this folder as the game NAME"`
	Rules         string   `variable:"GUESSH_RULES" default:"range" placeholder:"RULES" help:"The game for a player who names none"`
	Menu          bool     `variable:"GUESSH_MENU" help:"Show the menu instead, to a player who has a terminal"`
	PublicAddress string   `variable:"GUESSH_PUBLIC_ADDRESS" placeholder:"HOST[:PORT]" help:"The address to show in printed commands"`
	Teachers      cli.Path `variable:"GUESSH_TEACHERS" placeholder:"FILE" help:"Turn classes on for the keys in this authorized_keys file"`
	Checker       cli.Path `variable:"GUESSH_CHECKER" placeholder:"PATH" help:"Let classes check homework, through the guessh checker at this socket"`

	Rate             float64       `variable:"GUESSH_RATE" default:"${rate}" placeholder:"N" help:"New games a second from one address"`
	Burst            int           `variable:"GUESSH_BURST" default:"${burst}" placeholder:"N" help:"New games at once from one address"`
	MaxSessions      int           `variable:"GUESSH_MAX_SESSIONS" default:"${sessions}" placeholder:"N" help:"Games under way"`
	MaxPerAddress    int           `variable:"GUESSH_MAX_PER_ADDRESS" default:"${per_address}" placeholder:"N" help:"Games under way from one address"`
	HandshakeTimeout time.Duration `variable:"GUESSH_HANDSHAKE_TIMEOUT" default:"${handshake}" placeholder:"TIME" help:"From connecting to starting a game"`
	IdleTimeout      time.Duration `variable:"GUESSH_IDLE_TIMEOUT" default:"${idle}" placeholder:"TIME" help:"At prompts, with no answer that the game accepts"`
	Grace            time.Duration `variable:"GUESSH_GRACE" default:"8s" placeholder:"TIME" help:"For games to finish when the server stops"`

	TrustedProxies networks `variable:"GUESSH_TRUSTED_PROXIES" placeholder:"CIDR,..." help:"Take the PROXY header from these addresses"`
	MetricsListen  string   `variable:"GUESSH_METRICS_LISTEN" placeholder:"ADDRESS" help:"Serve /metrics and /healthz here"`

	LogLevel  logLevel  `variable:"GUESSH_LOG_LEVEL" default:"info" enum:"debug,info,warn,error" placeholder:"LEVEL" help:"debug, info, warn or error"`
	LogFormat logFormat `variable:"GUESSH_LOG_FORMAT" default:"text" enum:"text,json,logfmt" placeholder:"FORMAT" help:"text, json or logfmt"`
}

func (*serve) Defaults() map[string]string {
	limits := sshapp.DefaultLimits()
	short := func(d time.Duration) string { return strings.Replace(d.String(), "m0s", "m", 1) }
	return map[string]string{
		"rate": fmt.Sprint(limits.Rate), "burst": fmt.Sprint(limits.Burst),
		"sessions": fmt.Sprint(limits.MaxSessions), "per_address": fmt.Sprint(limits.MaxPerAddress),
		"handshake": short(limits.HandshakeTimeout), "idle": short(limits.IdleTimeout),
	}
}

// Validate is called by the parser, so that a bad value is a usage error.
func (o *serve) Validate() error {
	if err := checkListenAddress("--listen", o.Listen); err != nil {
		return err
	}
	if err := checkListenAddress("--metrics-listen", o.MetricsListen); err != nil && o.MetricsListen != "" {
		return err
	}
	if _, err := cli.ParseHost(o.PublicAddress); err != nil && o.PublicAddress != "" {
		return fmt.Errorf("--public-address: %w", err)
	}
	if _, err := new(assignment.Catalog).Named(o.Rules); err != nil && o.Assignments == "" {
		return fmt.Errorf("--rules: %w, or a name from the folder given to --assignments", err)
	}
	if o.Checker != "" && o.Teachers == "" {
		return errors.New("--checker needs --teachers, since only a class's students may check")
	}
	for flag, value := range map[string]float64{
		"--rate": o.Rate, "--burst": float64(o.Burst),
		"--max-sessions": float64(o.MaxSessions), "--max-per-address": float64(o.MaxPerAddress),
		"--handshake-timeout": o.HandshakeTimeout.Seconds(),
		"--idle-timeout":      o.IdleTimeout.Seconds(),
		"--grace":             o.Grace.Seconds(),
	} {
		if value < 0 || value > 1e9 || math.IsNaN(value) {
			return fmt.Errorf("%s must be 0 or more, up to a billion", flag)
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
	if _, err := os.Stat(state); err != nil {
		state = strings.TrimSpace(state)
	}
	if !filepath.IsAbs(state) { // the XDG specification says to ignore a relative one
		home, err := os.UserHomeDir()
		if err != nil {
			return errors.New("there is no home folder to keep the host key in; name a folder with --data")
		}
		state = filepath.Join(home, ".local", "state")
	}
	o.Data = cli.Path(filepath.Join(state, "guessh"))
	return nil
}

// networks is a list of CIDR blocks. A bare address is a block of one.
type networks []netip.Prefix

func (list *networks) UnmarshalText(text []byte) error {
	for _, word := range strings.Fields(strings.ReplaceAll(string(text), ",", " ")) {
		network, err := netip.ParsePrefix(word)
		if address, notBare := netip.ParseAddr(word); notBare == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return fmt.Errorf("%q is not an address or a block such as 10.0.0.0/8", word)
		}
		*list = append(*list, network)
	}
	return nil
}
