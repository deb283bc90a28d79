package sshapp

import (
	"errors"
	"log/slog"
	"strings"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/cli"
)

// teacherKey is the permission that holds the fingerprint of a teacher's key.
// The library keeps a key's permissions only if the client signs with it.
const teacherKey = "guessh-teacher-key"

// A teacher's agent may offer many keys before the listed one.
const maxLoginAttempts = 64

// handshakeConfig sets every way of logging in. wish's own options would decide
// from the first attempt's login name, and from keys that were never signed for.
func (s *Server) handshakeConfig(ctx ssh.Context) *gossh.ServerConfig {
	c := connectionOf(ctx)
	withoutKey := func(login gossh.ConnMetadata) (*gossh.Permissions, error) {
		if !isTeacherLogin(login) {
			return &gossh.Permissions{}, nil
		}
		c.triedTeacher = true
		// This withdraws the other methods, so that ssh does not ask for a password.
		return nil, &gossh.PartialSuccessError{Next: gossh.ServerAuthCallbacks{PublicKeyCallback: c.withKey}}
	}
	return &gossh.ServerConfig{
		Config: gossh.Config{
			KeyExchanges: s.algorithms.KeyExchanges, Ciphers: s.algorithms.Ciphers, MACs: s.algorithms.MACs,
		},
		PublicKeyAuthAlgorithms: s.algorithms.PublicKeyAuths,

		MaxAuthTries:         maxLoginAttempts,
		NoClientAuth:         true,
		NoClientAuthCallback: withoutKey,
		// Some clients, Paramiko among them, never try to log in with nothing.
		PublicKeyCallback: c.withKey,
		PasswordCallback: func(login gossh.ConnMetadata, _ []byte) (*gossh.Permissions, error) {
			return withoutKey(login)
		},
		KeyboardInteractiveCallback: func(
			login gossh.ConnMetadata, _ gossh.KeyboardInteractiveChallenge,
		) (*gossh.Permissions, error) {
			return withoutKey(login)
		},
		PreAuthConnCallback: c.guard.findQueue,
		BannerCallback:      s.banner,
		AuthLogCallback:     func(_ gossh.ConnMetadata, _ string, err error) { c.loggedIn = err == nil },
	}
}

func (c *connection) withKey(login gossh.ConnMetadata, key gossh.PublicKey) (*gossh.Permissions, error) {
	if !isTeacherLogin(login) {
		return &gossh.Permissions{}, nil
	}
	c.triedTeacher = true
	fingerprint := gossh.FingerprintSHA256(key)
	listed, ok := c.server.teachers.find(fingerprint)
	if !ok {
		return nil, errors.New("not a teacher's key")
	}
	extensions := map[string]string{teacherKey: fingerprint}
	if listed.noTouch {
		extensions[noTouchOption] = "" // the library acts on this name
	}
	return &gossh.Permissions{Extensions: extensions}, nil
}

func (s *Server) banner(login gossh.ConnMetadata) string {
	if isTeacherLogin(login) && s.teachers == nil {
		return "guessh: the login name teacher is reserved, and classes are off; to turn them on, start the server with --teachers FILE\r\n"
	}
	return ""
}

func isTeacherLogin(login gossh.ConnMetadata) bool {
	return strings.EqualFold(login.User(), cli.TeacherLogin)
}

// handshakeFailed warns only of a refused teacher. Scanners are too many for that.
func (s *Server) handshakeFailed(c *connection) {
	// A health check says nothing, or with "guessh health" no more than a greeting.
	if c.bytesRead.Load() > int64(len("SSH-2.0-guessh\r\n")) {
		s.recorder.metrics.failedHandshakes.Inc()
		s.recorder.trouble(slog.LevelDebug, "handshake failed", addressAttr(c.address))
	}
	if c.triedTeacher {
		s.recorder.refused(notTeacher, c.address, cli.TeacherLogin)
	}
}
