package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"syscall"

	"example.com/guessh/hostkeys"
	"example.com/guessh/internal/cli"
)

func listen(flag, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, fmt.Errorf("%s is already in use; stop what is using it, or choose another port with %s", address, flag)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("no permission to listen on %s; choose a port above 1023 with %s", address, flag)
	default:
		return nil, fmt.Errorf("%w; choose a free port on one of this machine's addresses with %s", err, flag)
	}
}

// guessAddress is what players should type when --public-address does not say.
func guessAddress(bound *net.TCPAddr) string {
	host := bound.IP.String()
	if bound.IP.Equal(net.IPv4(127, 0, 0, 1)) {
		host = "localhost"
	} else if bound.IP.IsUnspecified() {
		host, _ = os.Hostname()
		if _, err := cli.ParseHost(host); err != nil {
			host = "localhost"
		}
	}
	return net.JoinHostPort(host, strconv.Itoa(bound.Port))
}

func (o *serve) banner(bound *net.TCPAddr, publicAddress string, keys []hostkeys.Key) string {
	text := fmt.Sprintf("Listening on %s\n", bound)
	for _, key := range keys {
		text += fmt.Sprintf("Host key:    %s (%s)\n", key.Fingerprint, key.Type)
	}
	host, _ := cli.ParseHost(publicAddress) // sshapp.New has accepted it
	text += fmt.Sprintf("To play:     %s\n", host.SSH(""))
	if bound.IP.IsLoopback() {
		text += fmt.Sprintf("Only this machine can connect. To let others in, add --listen :%d\n", bound.Port)
	} else if o.PublicAddress == "" {
		text += "If players know this machine by another name, add --public-address HOST:PORT\n"
	}
	return text
}
