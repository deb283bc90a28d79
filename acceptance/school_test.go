package acceptance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/guessh/internal/sshtest"
)

// A school is a server with classes on, and its teacher.
type school struct {
	server
	key      ssh.Signer
	keysFile string
	data     string
	command  []string
}

func openSchool(t testing.TB, flags ...string) *school {
	t.Helper()
	s := &school{key: sshtest.NewKey(t), keysFile: filepath.Join(t.TempDir(), "teachers"), data: t.TempDir()}
	s.listKeys(t, authorized(s.key))
	s.command = serveCommand(t, append([]string{"--teachers", s.keysFile, "--data", s.data}, flags...)...)
	s.start(t)
	return s
}

func authorized(key ssh.Signer) string { return string(ssh.MarshalAuthorizedKey(key.PublicKey())) }

// listKeys replaces the file in one step, so that the server never sees it half written.
func (s *school) listKeys(t testing.TB, text string) {
	t.Helper()
	sshtest.Check(t, os.WriteFile(s.keysFile+".new", []byte(text), 0o600))
	sshtest.Check(t, os.Rename(s.keysFile+".new", s.keysFile))
}

func (s *school) start(t testing.TB) {
	t.Helper()
	s.server = await(t, background(t, s.command...))
}

// teacher connects afresh, since the server closes a connection that stays long after its command.
func (s *school) teacher(t testing.TB) sshtest.Client {
	t.Helper()
	return sshtest.Connect(t, s.address, "teacher", ssh.PublicKeys(s.key))
}

// class runs "class ARGS", which must succeed, and returns its output.
func (s *school) class(t testing.TB, args string) string {
	t.Helper()
	result := s.teacher(t).Run(t, "class "+args, "")
	result.Want(t, 0, "", "")
	return result.Stdout
}

func (s *school) newClass(t testing.TB, args string) (code string) {
	t.Helper()
	return strings.TrimSuffix(s.class(t, "new "+args), "\n")
}

func (s *school) student(t testing.TB, login string) sshtest.Client {
	t.Helper()
	return sshtest.Connect(t, s.address, login)
}

type exported struct {
	Name, Status string
	Round, Count int
	Secret       int64
	Guesses      []int64
}

func (s *school) export(t testing.TB, code string) (rounds []exported) {
	t.Helper()
	sshtest.Check(t, json.Unmarshal([]byte(s.class(t, "export --format json "+code)), &rounds))
	return rounds
}
