package hostkeys

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"
)

func put(t *testing.T, path string, data []byte, mode os.FileMode) {
	t.Helper()
	if err := os.WriteFile(path, data, mode); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(path, mode); err != nil {
		t.Fatal(err)
	}
}

func encode(t *testing.T, key crypto.PrivateKey) []byte {
	block, err := ssh.MarshalPrivateKey(key, "")
	if err != nil {
		t.Fatal(err)
	}
	return pem.EncodeToMemory(block)
}

func TestServersStartingAtOnceShareOnePrivateKey(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "hostkeys")
	fingerprints := make([]string, 16)
	var servers sync.WaitGroup
	for i := range fingerprints {
		servers.Go(func() {
			keys, warnings, err := Load(dir)
			if err != nil || len(keys) != 1 || len(warnings) != 0 {
				t.Errorf("%d keys, warnings %q, %v", len(keys), warnings, err)
				return
			}
			fingerprints[i] = keys[0].Fingerprint
		})
	}
	servers.Wait()
	for _, fingerprint := range fingerprints {
		if fingerprint != fingerprints[0] {
			t.Fatalf("different keys: %q", fingerprints)
		}
	}
	files, _ := os.ReadDir(dir)
	if info, _ := files[0].Info(); len(files) != 1 || info.Mode().Perm() != 0o600 {
		t.Errorf("files %v, mode %v", files, info.Mode())
	}
}

func TestOtherKeysAreServedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	first, _, _ := Load(dir)
	rsaKey, _ := rsa.GenerateKey(rand.Reader, 2048)
	_, second, _ := ed25519.GenerateKey(nil)
	put(t, filepath.Join(dir, "rsa"), encode(t, rsaKey), 0o600)
	put(t, filepath.Join(dir, "rsa.pub"), []byte("ssh-rsa AAAA"), 0o644)
	put(t, filepath.Join(dir, "another"), encode(t, second), 0o600)
	if err := os.Chmod(dir, 0o755); err != nil {
		t.Fatal(err)
	}

	keys, warnings, err := Load(dir)
	if err != nil || len(keys) != 2 || keys[0].Fingerprint != first[0].Fingerprint || keys[1].Type != "ssh-rsa" {
		t.Fatalf("keys %v, %v", keys, err)
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], "hides") {
		t.Errorf("warnings %q", warnings)
	}
	if info, _ := os.Stat(dir); info.Mode().Perm() != 0o755 {
		t.Errorf("the folder's mode became %v", info.Mode())
	}
}

func TestABadKeyStopsTheStartAndStays(t *testing.T) {
	_, private, _ := ed25519.GenerateKey(nil)
	whole := encode(t, private)
	locked, _ := ssh.MarshalPrivateKeyWithPassphrase(private, "", []byte("secret"))
	private[0]++
	for name, data := range map[string][]byte{
		"empty": {}, "cut short": whole[:100], "passphrase": pem.EncodeToMemory(locked), "damaged": encode(t, private),
	} {
		path := filepath.Join(t.TempDir(), createdName)
		put(t, path, data, 0o600)
		if _, _, err := Load(filepath.Dir(path)); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", name, err)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(after, data) {
			t.Errorf("%s: the key was replaced", name)
		}
	}
}

func TestAnUnreadableKeyStopsTheStart(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink("unmounted", filepath.Join(dir, createdName)); err != nil {
		t.Skip(err)
	}
	if keys, _, err := Load(dir); err == nil {
		t.Errorf("got %d keys", len(keys))
	}
}

func TestNoKeyIsAddedToAFolderThatHasOne(t *testing.T) {
	dir := t.TempDir()
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	put(t, filepath.Join(dir, "ecdsa"), encode(t, key), 0o600)
	if keys, _, err := Load(dir); err != nil || len(keys) != 1 {
		t.Errorf("keys %v, %v", keys, err)
	}
}

func TestAKeyOfOursThatOthersCanReadIsRefused(t *testing.T) {
	_, private, _ := ed25519.GenerateKey(nil)
	path := filepath.Join(t.TempDir(), createdName)
	put(t, path, encode(t, private), 0o644)
	if _, _, err := Load(filepath.Dir(path)); runtime.GOOS != "windows" && !strings.Contains(fmt.Sprint(err), "chmod 600") {
		t.Error(err)
	}
	if os.Chown(path, 12345, -1) != nil {
		return // only root can give a file away
	}
	if _, warnings, err := Load(filepath.Dir(path)); err != nil || len(warnings) != 1 {
		t.Error(warnings, err)
	}
}
