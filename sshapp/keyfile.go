package sshapp

import (
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/usertext"
)

var keyStart = regexp.MustCompile(`(sk-)?(ssh|ecdsa)-[-\w@.]+ +AAAA`)

// noTouchOption lets a hardware key sign without being touched.
const noTouchOption = "no-touch-required"

// A listedKey is one key of the teachers file.
type listedKey struct {
	fingerprint string
	noTouch     bool
	certificate *gossh.Certificate // nil for a plain key
}

func (k listedKey) validAt(now time.Time) bool {
	second := uint64(now.Unix())
	return k.certificate == nil || k.certificate.ValidAfter <= second && second < k.certificate.ValidBefore
}

// A keyProblem is why part of the file gives no access. Its cause continues a sentence that begins "the line".
type keyProblem struct {
	line  int
	cause string
}

func keyFileLines(file []byte) []string {
	lines := strings.Split(usertext.UnixLines(usertext.DecodeASCII(file)), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return lines
}

func listsNobody(file []byte) bool {
	return !slices.ContainsFunc(keyFileLines(file), func(line string) bool { return line != "" && line[0] != '#' })
}

// readKeyFile reads authorized_keys lines, and the blocks in which other programs save a public key.
func readKeyFile(file []byte, now time.Time) (keys []listedKey, problems []keyProblem) {
	lines := keyFileLines(file)
	for i := 0; i < len(lines); i++ {
		first, line := i, lines[i]
		var key gossh.PublicKey
		var options []string
		var cause string
		switch {
		case line == "":
			continue
		case strings.HasPrefix(line, "PuTTY-User-Key-File"):
			i, cause = blockEnd(lines, i, "Private-MAC:"), privateKeyCause
		case strings.HasPrefix(line, "----") && strings.Contains(line, "BEGIN "):
			i = blockEnd(lines, i, "END ")
			key, cause = readKeyBlock(lines[first : i+1])
		default:
			key, options, cause = readKeyLine(line)
		}
		if key != nil {
			listed := listedKey{fingerprint: gossh.FingerprintSHA256(key), noTouch: slices.ContainsFunc(options, isNoTouch)}
			listed.certificate, _ = key.(*gossh.Certificate)
			if refusal := listed.refusal(options, now); refusal != "" {
				cause = refusal
			} else {
				keys = append(keys, listed)
			}
		}
		if cause != "" {
			problems = append(problems, keyProblem{first + 1, cause})
		}
	}
	return keys, problems
}

const privateKeyCause = "begins a private key; keep that secret, and copy in its public half, the .pub file"

func blockEnd(lines []string, start int, mark string) int {
	if i := slices.IndexFunc(lines[start:], func(line string) bool { return strings.Contains(line, mark) }); i >= 0 {
		return start + i
	}
	return len(lines) - 1
}

// readKeyLine gives no access to a second key on a line, which may be meant as a comment.
func readKeyLine(line string) (key gossh.PublicKey, options []string, cause string) {
	key, _, options, _, err := gossh.ParseAuthorizedKey([]byte(line))
	starts := keyStart.FindAllStringIndex(line, -1)
	switch {
	case len(starts) > 1,
		len(starts) == 1 && err != nil && starts[0][0] > 0 && !strings.Contains("# \t", line[starts[0][0]-1:][:1]):
		cause = "runs on into another key, with no newline before it; put each key on a line of its own"
	case err != nil && line[0] != '#':
		cause = "is not a whole public key; copy in the one line of a file such as ~/.ssh/id_ed25519.pub, as plain text"
	}
	return key, options, cause
}

// readKeyBlock reads RFC 4716, which PuTTY saves, and PEM.
func readKeyBlock(block []string) (key gossh.PublicKey, cause string) {
	if strings.Contains(block[0], "PRIVATE KEY") {
		return nil, privateKeyCause
	}
	var body string
	for i := 1; i < len(block)-1; i++ {
		if isHeader := strings.Contains(block[i], ":") || strings.HasSuffix(block[i-1], `\`); !isHeader {
			body += block[i]
		}
	}
	data, _ := base64.StdEncoding.DecodeString(body) // what is damaged fails to parse
	key, err := gossh.ParsePublicKey(data)
	if public, notPKIX := x509.ParsePKIXPublicKey(data); notPKIX == nil {
		key, err = gossh.NewPublicKey(public)
	} else if public, notPKCS1 := x509.ParsePKCS1PublicKey(data); notPKCS1 == nil {
		key, err = gossh.NewPublicKey(public)
	}
	if err != nil {
		return nil, "begins a block that is not a whole public key; save the key again"
	}
	if !strings.HasSuffix(block[len(block)-1], "----") {
		cause = "begins a block that runs on into another key, with no newline before it; put that key on a line of its own"
	}
	return key, cause
}

// refusal names a restriction that we do not enforce, and so must not ignore.
func (k listedKey) refusal(options []string, now time.Time) string {
	for _, option := range options {
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		if name != "restrict" && name != "pty" && !strings.HasPrefix(name, "no-") {
			return fmt.Sprintf("has the option %q, which guessh does not enforce", usertext.Cut(name, 32))
		}
	}
	switch c := k.certificate; {
	case c == nil:
	case uint64(now.Unix()) >= c.ValidBefore:
		return "is a certificate that has expired"
	case len(c.CriticalOptions) > 0 || c.CertType != gossh.UserCert:
		return "is a certificate with restrictions that guessh does not enforce"
	case len(c.ValidPrincipals) > 0 && !slices.Contains(c.ValidPrincipals, cli.TeacherLogin):
		return "is a certificate for other login names than " + cli.TeacherLogin
	}
	return ""
}

func isNoTouch(option string) bool { return strings.EqualFold(option, noTouchOption) }
