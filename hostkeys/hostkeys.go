// Package hostkeys loads a server's SSH host keys from a folder, and creates
// the first one.
package hostkeys

import (
	"crypto"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
)

// A Key is one host key.
type Key struct {
	Type        string // as SSH names it, such as "ssh-ed25519"
	Fingerprint string // as ssh shows it, "SHA256:…"
	Signer      crypto.Signer
	IsNew       bool // Load has just created it

	path string
}

// Load returns the keys in dir, one of each type, and warnings for the operator.
// It creates an Ed25519 key only if dir has no key at all, since players' clients
// may prefer a new key to the one that they trust.
// Every file must be a private key, except hidden and *.pub files.
// As in OpenSSH, a key of this user's that others can read is refused.
// No file is ever changed or replaced.
func Load(dir string) (keys []Key, warnings []string, err error) {
	keys, warnings, err = readFolder(dir)
	if err != nil || len(keys) > 0 {
		return keys, warnings, err
	}
	if err := create(dir); err != nil {
		return nil, nil, fmt.Errorf("cannot write a host key in %s: %w", dir, err)
	}
	keys, warnings, err = readFolder(dir)
	for i := range keys {
		keys[i].IsNew = true
	}
	return keys, warnings, err
}

func readFolder(dir string) (keys []Key, warnings []string, err error) {
	paths, err := keyPaths(dir)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the host keys: %w", err)
	}
	for _, path := range paths {
		key, err := readKey(path)
		if err != nil {
			return nil, nil, fmt.Errorf("cannot use the host key %s: %w; restore it, or move it out of that folder", path, err)
		}
		switch isOpen, isOwn := openToOthers(path); {
		case isOpen && isOwn:
			return nil, nil, fmt.Errorf("other users can read the host key; run: chmod 600 %s", path)
		case isOpen: // as a Windows folder is when Docker mounts it
			warnings = append(warnings, "other users can read the host key, and it is not this user's; as its owner, run: chmod 600 "+path)
		}
		if i := slices.IndexFunc(keys, func(other Key) bool { return other.Type == key.Type }); i < 0 {
			keys = append(keys, key)
		} else if keys[i].Fingerprint != key.Fingerprint {
			warnings = append(warnings, fmt.Sprintf("SSH serves one key of each type, so %s hides %s", keys[i].path, path))
		}
	}
	return keys, warnings, nil
}

// keyPaths puts the key that we create first, since players may already trust it.
func keyPaths(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var paths []string
	for _, entry := range entries {
		name := entry.Name()
		switch path := filepath.Join(dir, name); {
		case name == createdName:
			paths = slices.Insert(paths, 0, path)
		case !entry.IsDir() && !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, ".pub"):
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func readKey(path string) (Key, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Key{}, err
	}
	private, err := ssh.ParseRawPrivateKey(data)
	if err != nil {
		return Key{}, err
	}
	signer, ok := private.(crypto.Signer)
	if !ok {
		return Key{}, errors.New("only Ed25519, ECDSA and RSA keys are served")
	}
	public, err := provenPublicKey(signer)
	if err != nil {
		return Key{}, err
	}
	return Key{path: path, Type: public.Type(), Fingerprint: ssh.FingerprintSHA256(public), Signer: signer}, nil
}

// provenPublicKey catches damage that still parses, but would fail every handshake.
func provenPublicKey(private crypto.Signer) (ssh.PublicKey, error) {
	signer, err := ssh.NewSignerFromSigner(private)
	if err != nil {
		return nil, err
	}
	message := []byte("host key self-test")
	signature, err := signer.Sign(rand.Reader, message)
	if err != nil {
		return nil, err
	}
	return signer.PublicKey(), signer.PublicKey().Verify(message, signature)
}
