package hostkeys

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"
)

const createdName = "ssh_host_ed25519_key"

// create writes a new key under a hidden name and then links it into place.
// A link, unlike a rename, fails if the name is taken: of two servers that
// start at once, one wins and both serve its key.
func create(dir string) error {
	key, err := generate()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".new-key-") // mode 0600
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := writeAndClose(draft, key); err != nil {
		return err
	}
	if err := publish(draft.Name(), filepath.Join(dir, createdName), key); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	syncFolder(dir)
	return nil
}

func generate() ([]byte, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := ssh.MarshalPrivateKey(private, "guessh")
	if err != nil {
		return nil, err
	}
	return pem.EncodeToMemory(block), nil
}

func publish(draft, path string, key []byte) error {
	if err := os.Link(draft, path); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// FAT and some shared folders have no links. The way used here never replaces a file either.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return writeAndClose(file, key)
}

func writeAndClose(file *os.File, data []byte) error {
	_, err := file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}

// syncFolder makes the new name survive a power cut, on systems that allow it.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
