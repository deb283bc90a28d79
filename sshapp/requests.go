package sshapp

import (
	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/cli/exit"
)

// What a request and a refused channel cost, in bytes of the input's speed limit.
const requestCost, refusalCost = 128, 1024

// serveChannel answers a channel's requests itself and shows the library only
// the one that starts the game. The library would keep every env request, and
// block on window changes and signals that nobody collects.
func (s *Server) serveChannel(server *ssh.Server, client *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	defer s.survivePanic(c.drop)
	ch, requests := c.open(offer)
	if ch == nil {
		return
	}
	ch.visit.isTeacher = client.Permissions.Extensions[teacherKey] != ""
	defer c.removeChannel(ch)
	defer ch.cancel(exit.Error{Outcome: exit.Disconnected})

	started := false
	for request := range requests {
		if request.Type == "subsystem" { // scp and sftp show no reason for a refusal, so it is run as an unknown command
			request.Type = "exec"
		}
		if !started && (request.Type == "shell" || request.Type == "exec") {
			started = true
			c.hasRun.Store(true)
			// This starts the middleware on a new goroutine and returns.
			ssh.DefaultSessionHandler(server, client, openChannel{offer, ch.raw, request}, visitContext{ctx, &ch.visit})
		} else {
			c.charge(requestCost)
			_ = request.Reply(ch.answer(request, started), nil)
		}
	}
}

// open accepts a session channel. It returns nil if it did not.
func (c *connection) open(offer gossh.NewChannel) (*channel, <-chan *gossh.Request) {
	if c.offers.Add(1) > maxOffers {
		c.drop()
	}
	defer c.offers.Add(-1)
	if offer.ChannelType() != "session" {
		c.refuse(offer, gossh.Prohibited, "guessh only serves games")
		return nil, nil
	}
	ch := newChannel(c)
	if !c.addChannel(ch) {
		c.refuse(offer, gossh.ResourceShortage, "too many games on one connection")
		return nil, nil
	}
	raw, requests, err := offer.Accept()
	if err != nil {
		c.removeChannel(ch)
		return nil, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	ch.raw = raw
	return ch, requests
}

func (c *connection) refuse(offer gossh.NewChannel, reason gossh.RejectionReason, message string) {
	c.charge(refusalCost)
	_ = offer.Reject(reason, message)
}

// answer reports whether the request was granted. The payloads are in RFC 4254.
func (ch *channel) answer(request *gossh.Request, started bool) bool {
	switch {
	case request.Type == "pty-req" && !started:
		return ch.setTerminal(request.Payload)
	case request.Type == "window-change":
		return ch.resize(request.Payload)
	case request.Type == "env" && !started:
		return ch.setVariable(request.Payload)
	case request.Type == "simple@putty.projects.tartarus.org" && !started:
		ch.isPlink = true
		return false
	default:
		return false
	}
}

func (ch *channel) setTerminal(payload []byte) bool {
	var terminal struct {
		Name string
		Size []byte `ssh:"rest"`
	}
	if gossh.Unmarshal(payload, &terminal) != nil || !ch.resize(terminal.Size) {
		return false
	}
	ch.hasTerminal = true
	ch.noColor = ch.noColor || terminal.Name == "dumb"
	return true
}

// setVariable remembers NO_COLOR and forgets the rest.
func (ch *channel) setVariable(payload []byte) bool {
	var variable struct{ Name, Value string }
	if gossh.Unmarshal(payload, &variable) != nil {
		return false
	}
	ch.noColor = ch.noColor || variable.Name == "NO_COLOR" && variable.Value != ""
	return true
}

func (ch *channel) resize(payload []byte) bool {
	var size struct {
		Columns, Rows uint32
		Rest          []byte `ssh:"rest"`
	}
	if gossh.Unmarshal(payload, &size) != nil {
		return false
	}
	ch.window.resize(size.Columns, size.Rows)
	return true
}

// An openChannel shows the library a channel that is already open, and has one request.
type openChannel struct {
	gossh.NewChannel
	raw   gossh.Channel
	start *gossh.Request
}

func (o openChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	requests := make(chan *gossh.Request, 1)
	requests <- o.start
	close(requests)
	return o.raw, requests, nil
}
