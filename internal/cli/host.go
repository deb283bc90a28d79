package cli

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

const sshPort = 22

// A Host is a server's address as players should type it.
type Host struct {
	Name string
	Port uint16
}

// ParseHost reads "name" or "name:port". The port is 22 unless given.
func ParseHost(address string) (Host, error) {
	name, portText, err := net.SplitHostPort(address)
	if err != nil {
		name, portText = strings.Trim(address, "[]"), strconv.Itoa(sshPort)
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil || port == 0 || !isHostName(name) {
		return Host{}, fmt.Errorf("%q is not a host or host:port, such as guess.example.com:2222", address)
	}
	return Host{Name: name, Port: uint16(port)}, nil
}

func isHostName(name string) bool {
	if _, err := netip.ParseAddr(name); err == nil {
		return true
	}
	return name != "" && name[0] != '-' && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789.-_") == ""
}

// SSH returns the command that connects to the host, as login if there is one.
func (h Host) SSH(login string) string {
	command := "ssh "
	if h.Port != sshPort {
		command += "-p " + strconv.Itoa(int(h.Port)) + " "
	}
	if login != "" {
		command += login + "@"
	}
	return command + h.Name
}

// UnknownHost stands for a server whose address is not known.
func UnknownHost() Host { return Host{Name: "HOST", Port: sshPort} }

// WithTerminal adds -t to an ssh command. Without it, arrow keys type junk into a game.
func WithTerminal(command string) string { return strings.Replace(command, "ssh ", "ssh -t ", 1) }
