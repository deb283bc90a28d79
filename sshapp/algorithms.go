package sshapp

import (
	"crypto"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// algorithms is the library's secure list, which has the post-quantum key
// exchange first, less the one use of SHA-1 that it still allows.
func algorithms() gossh.Algorithms {
	secure := gossh.SupportedAlgorithms()
	secure.MACs = slices.DeleteFunc(secure.MACs, func(name string) bool { return strings.Contains(name, "sha1") })
	// The larger Diffie-Hellman groups would let a stranger make each handshake far dearer.
	secure.KeyExchanges = slices.DeleteFunc(secure.KeyExchanges, func(name string) bool {
		return name == gossh.KeyExchangeDH16SHA512 || name == gossh.KeyExchangeDHGEXSHA256
	})
	return secure
}

// withHostKeys hands wish its keys; given none, it would write one into the
// working directory.
func withHostKeys(keys []crypto.Signer) ssh.Option {
	return func(server *ssh.Server) error {
		if len(keys) == 0 {
			return errors.New("no host key")
		}
		for _, key := range keys {
			signer, err := hostSigner(key)
			if err != nil {
				return fmt.Errorf("host key: %w", err)
			}
			server.AddHostKey(signer)
		}
		return nil
	}
}

// hostSigner keeps an RSA key from signing with SHA-1.
func hostSigner(key crypto.Signer) (gossh.Signer, error) {
	signer, err := gossh.NewSignerFromSigner(key)
	if rsa, ok := signer.(gossh.AlgorithmSigner); ok && signer.PublicKey().Type() == gossh.KeyAlgoRSA {
		return gossh.NewSignerWithAlgorithms(rsa, []string{gossh.KeyAlgoRSASHA512, gossh.KeyAlgoRSASHA256})
	}
	return signer, err
}
