package sshapp

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/sshtest"
)

func TestKeyFilesAsPeopleSaveThem(t *testing.T) {
	signer := sshtest.NewKey(t)
	lineOf := func(key gossh.PublicKey) string { return strings.TrimSpace(string(gossh.MarshalAuthorizedKey(key))) }
	a, b := lineOf(signer.PublicKey()), lineOf(sshtest.NewKey(t).PublicKey())
	blob := strings.Fields(a)[1]
	putty := "---- BEGIN SSH2 PUBLIC KEY ----\r\nComment: \"long \\\r\nname\"\r\n" +
		blob[:64] + "\r\n" + blob[64:] + "\r\n---- END SSH2 PUBLIC KEY ----"
	certificate := &gossh.Certificate{Key: signer.PublicKey(), CertType: gossh.UserCert, ValidPrincipals: []string{"teacher"}}
	sshtest.Check(t, certificate.SignCert(rand.Reader, signer))
	for name, test := range map[string]struct {
		file  string
		keys  int
		cause string
	}{
		"BOM and CRLF":       {"\ufeff# staff\r\n" + a + " ann\r\n#" + b, 1, ""},
		"CR":                 {a + "\r" + b + "\r", 2, ""},
		"UTF-16 after UTF-8": {a + "\n\xff\xfe" + strings.Join(strings.Split(b+"\r\n", ""), "\x00") + "\x00", 2, ""},
		"no-break space":     {strings.ReplaceAll(a, " ", "\u00a0"), 1, ""},
		"PuTTY":              {putty + "\r\n" + b, 2, ""},
		"glued to a comment": {a + " ann@laptop" + b, 1, "no newline"},
		"glued to a key":     {a + b, 0, "no newline"},
		"glued to a heading": {"# staff" + b, 0, "no newline"},
		"glued to a block":   {putty + b, 1, "no newline"},
		"wrapped by mail":    {a[:40] + "\n" + a[40:], 0, "not a whole public key"},
		"private":            {"-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n-----END OPENSSH PRIVATE KEY-----\n" + b, 1, "private key"},
		"PuTTY's private":    {"PuTTY-User-Key-File-3: ssh-ed25519\nPublic-Lines: 2\nPrivate-MAC: 00\n", 0, "private key"},
		"from":               {`FROM="192.0.2.1" ` + a, 0, `"from"`},
		"a certificate":      {lineOf(certificate), 0, "is a certificate"},
	} {
		keys, problems := readKeyFile([]byte(test.file))
		if len(keys) != test.keys || (len(problems) == 0) != (test.cause == "") ||
			!strings.Contains(fmt.Sprint(problems), test.cause) {
			t.Errorf("%s: %d keys, %v", name, len(keys), problems)
		}
	}
}

// An untouchedKey is a hardware key that signs without a touch.
type untouchedKey struct {
	public  gossh.PublicKey
	private ed25519.PrivateKey
}

func (k untouchedKey) PublicKey() gossh.PublicKey { return k.public }

func (k untouchedKey) Sign(_ io.Reader, data []byte) (*gossh.Signature, error) {
	application, digest, flagsAndCounter := sha256.Sum256([]byte("ssh:")), sha256.Sum256(data), make([]byte, 5)
	signature := ed25519.Sign(k.private, slices.Concat(application[:], flagsAndCounter, digest[:]))
	return &gossh.Signature{Format: k.public.Type(), Blob: signature, Rest: flagsAndCounter}, nil
}

func TestNoTouchRequiredIsHonoured(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(nil)
	key, err := gossh.ParsePublicKey(gossh.Marshal(struct{ Type, Key, Application string }{
		gossh.KeyAlgoSKED25519, string(public), "ssh:",
	}))
	sshtest.Check(t, err)
	for option, want := range map[string]bool{"": false, "no-touch-required ": true} {
		path := filepath.Join(t.TempDir(), "teachers")
		sshtest.Check(t, os.WriteFile(path, append([]byte(option), gossh.MarshalAuthorizedKey(key)...), 0o600))
		client, err := sshtest.Dial(start(t, Config{Teachers: path}).address, "teacher", gossh.PublicKeys(untouchedKey{
			key, private,
		}))
		if (err == nil) != want {
			t.Errorf("with %q: %v", option, err)
		} else if want {
			client.Hangup()
		}
	}
}
