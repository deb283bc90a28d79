package sshapp

import (
	"errors"
	"strings"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
)

const teacherLogin = "teacher"

// handshakeConfig sets every way of logging in. wish's own options would decide
// from the first attempt's login name, and from keys that were never signed for.
func (s *Server) handshakeConfig(ctx ssh.Context) *gossh.ServerConfig {
	c := connOf(ctx)
	withoutKey := func(login gossh.ConnMetadata) (*gossh.Permissions, error) {
		if !isTeacherLogin(login) {
			return &gossh.Permissions{}, nil
		}
		c.triedTeacher = true
		// This withdraws the other methods, so that ssh does not ask for a password.
		return nil, &gossh.PartialSuccessError{Next: gossh.ServerAuthCallbacks{PublicKeyCallback: c.withKey}}
	}
	return &gossh.ServerConfig{
		Config:                  gossh.Config{KeyExchanges: s.algorithms.KeyExchanges, Ciphers: s.algorithms.Ciphers, MACs: s.algorithms.MACs},
		PublicKeyAuthAlgorithms: s.algorithms.PublicKeyAuths,

		NoClientAuth:         true,
		NoClientAuthCallback: withoutKey,
		// Some clients, Paramiko among them, never try to log in with nothing.
		PublicKeyCallback: c.withKey,
		PasswordCallback: func(login gossh.ConnMetadata, _ []byte) (*gossh.Permissions, error) {
			return withoutKey(login)
		},
		KeyboardInteractiveCallback: func(login gossh.ConnMetadata, _ gossh.KeyboardInteractiveChallenge) (*gossh.Permissions, error) {
			return withoutKey(login)
		},
		BannerCallback:  s.banner,
		AuthLogCallback: func(_ gossh.ConnMetadata, _ string, err error) { c.loggedIn = err == nil },
	}
}

func (c *conn) withKey(login gossh.ConnMetadata, _ gossh.PublicKey) (*gossh.Permissions, error) {
	if !isTeacherLogin(login) {
		return &gossh.Permissions{}, nil
	}
	c.triedTeacher = true
	return nil, errors.New("not a teacher's key")
}

func (s *Server) banner(login gossh.ConnMetadata) string {
	if isTeacherLogin(login) {
		return "guessh: the login name teacher is reserved; use any other name to play\r\n"
	}
	return ""
}

func isTeacherLogin(login gossh.ConnMetadata) bool {
	return strings.EqualFold(login.User(), teacherLogin)
}

// handshakeFailed logs only a refused teacher. Scanners are too many to log one by one.
func (s *Server) handshakeFailed(c *conn) {
	s.metrics.failedHandshakes.Inc()
	if c.triedTeacher {
		s.logRefusal(notTeacher, c, teacherLogin)
	}
}
