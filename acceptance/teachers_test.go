package acceptance

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/sshtest"
)

// An impostor shows one key and signs with another.
type impostor struct {
	ssh.Signer
	shown ssh.PublicKey
}

func (i impostor) PublicKey() ssh.PublicKey { return i.shown }

func (s *school) admits(keys ...ssh.Signer) bool {
	client, err := sshtest.Dial(s.address, "Teacher", ssh.Password("x"), ssh.PublicKeys(keys...))
	if err == nil {
		client.Hangup()
	}
	return err == nil
}

func TestOnlyAListedKeyLogsInAsTeacher(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	if s.admits() || s.admits(sshtest.NewKey(t)) || s.admits(impostor{sshtest.NewKey(t), s.key.PublicKey()}) {
		t.Error("somebody got in without the key")
	}
	var agent []ssh.Signer
	for range 20 {
		agent = append(agent, sshtest.NewKey(t))
	}
	if !s.admits(append(agent, s.key)...) {
		t.Error("the key was refused after 20 others")
	}
	sshtest.Connect(t, s.address, "ann", ssh.PublicKeys(s.key)).Run(t, "class list", "").Want(t, 77, "", "teacher@localhost")
}

func TestChangingTheLoginNameGainsNothing(t *testing.T) {
	t.Parallel()
	s := openSchool(t)
	script := []string{paramikoPython(t), "testdata/change_login.py", s.port, s.keysFile}
	run(t, "", append(script, "teacher", "ann")...).Want(t, 77, "the key was accepted", "")
	run(t, "", append(script, "ann", "teacher")...).Want(t, 255, "the key was accepted", "")
	run(t, "", append(script, "teacher", "teacher")...).Want(t, 255, "the key was accepted", "")
}

func TestATeacherCanUseAnyClient(t *testing.T) {
	t.Parallel()
	need(t, "puttygen", "dropbearconvert", "plink", "dbclient")
	s, key := openSchool(t), filepath.Join(t.TempDir(), "key")
	run(t, "", "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key).Want(t, 0, "", "")
	run(t, "", "puttygen", key, "-o", key+".ppk").Want(t, 0, "", "")
	run(t, "", "dropbearconvert", "openssh", "dropbear", key, key+".db").Want(t, 0, "", "")
	public, err := os.ReadFile(key + ".pub")
	sshtest.Check(t, err)
	s.listKeys(t, string(public))
	for _, client := range [][]string{
		s.ssh("-i", key),
		{"plink", "-batch", "-hostkey", s.fingerprint, "-P", s.port, "-i", key + ".ppk"},
		{"dbclient", "-y", "-y", "-p", s.port, "-i", key + ".db"},
	} {
		command := slices.Concat([]string{
			"env", "HOME=" + t.TempDir(), "SSH_AUTH_SOCK=",
		}, client, []string{"teacher@127.0.0.1", "class new"})
		run(t, "", command...).Want(t, 0, "", "Students run: ")
	}
}

func TestTheTeachersFileIsReread(t *testing.T) {
	t.Parallel()
	s, second, restricted := openSchool(t), sshtest.NewKey(t), sshtest.NewKey(t)
	loggedIn := s.teacher(t)
	s.listKeys(t, "oops")
	s.stderr.Want(t, "keeping the last good list", 1)
	if !s.admits(s.key) {
		t.Error("a bad edit locked the teacher out")
	}
	s.listKeys(t, "\ufeff# staff\r\nno-pty "+authorized(second)+`from="192.0.2.1" `+authorized(restricted))
	if !s.admits(second) || s.admits(s.key) || s.admits(restricted) {
		t.Error("the new list is not the one in use")
	}
	s.stderr.Want(t, "lines=[3]", 1)
	loggedIn.Run(t, "class list", "").Want(t, 77, "", "only teachers")

	s.listKeys(t, "# nobody\n")
	s.kill()
	run(t, "", s.command...).Want(t, 1, "", "has no valid key")
}

func TestWithoutTeachersThereIsNoDatabase(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server := serve(t, "--data", data)
	for _, command := range []string{"class new", "join CDFGHJ", ""} {
		sshtest.Connect(t, server.address, "ann+CDFGHJ").Run(t, command, "").Want(t, 77, "", "--teachers FILE")
	}
	if files, _ := os.ReadDir(data); len(files) != 1 {
		t.Errorf("the data folder holds %v", files)
	}
}

func TestRemovingAKeyEndsItsBoard(t *testing.T) {
	t.Parallel()
	for _, rest := range []string{authorized(sshtest.NewKey(t)), "# nobody\n"} {
		s := openSchool(t)
		board := s.teacher(t).Begin(t, "class board "+s.newClass(t, ""), "Nobody", sshtest.Terminal("xterm", 80, 24))
		s.listKeys(t, rest)
		board.Wait().Want(t, 77, draw.LeaveScreen, "only teachers")
	}
}
