package sshapp

import (
	"errors"
	"net/netip"
	"os"
	"slices"
	"time"

	"github.com/pires/go-proxyproto"
)

// A proxy sends its header at once. A client that is silent for this long has
// come directly from the proxy's address, and is waiting for us to speak first.
const proxyHeaderWait = 2 * time.Second

// learnAddress takes the player's address from a trusted proxy's PROXY header.
// It returns false if the header is broken.
func (s *Server) learnAddress(c *connection) bool {
	peer := c.address.Addr().Unmap().WithZone("")
	if !slices.ContainsFunc(s.proxies, func(trusted netip.Prefix) bool { return trusted.Contains(peer) }) {
		return true
	}
	_ = c.SetReadDeadline(time.Now().Add(proxyHeaderWait))
	defer func() { _ = c.SetReadDeadline(time.Time{}) }()
	if _, err := c.incoming.Peek(1); err != nil {
		return errors.Is(err, os.ErrDeadlineExceeded)
	}
	header, err := proxyproto.Read(c.incoming)
	if errors.Is(err, proxyproto.ErrNoProxyProtocol) {
		return true
	} else if err != nil {
		s.recorder.refused(badProxyHeader, c.address, "")
		return false
	}
	if player, _, ok := header.TCPAddrs(); ok && header.Command.IsProxy() {
		c.address = player.AddrPort()
	}
	return true
}
