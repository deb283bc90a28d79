package sshapp

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/usertext"
)

var keyStart = regexp.MustCompile(`(sk-)?(ssh|ecdsa)-[-\w@.]+ +AAAA`)

// noTouchOption lets a hardware key sign without being touched.
const noTouchOption = "no-touch-required"

// A listedKey is one key of the teachers file.
type listedKey struct {
	fingerprint string
	noTouch     bool
}

// A keyProblem is why part of the file gives no access. Its cause continues a sentence that begins "the line".
type keyProblem struct {
	line  int
	cause string
}

// keyFileLines keeps only what ASCII has, since PowerShell's >> adds lines of UTF-16 to a file in any encoding.
func keyFileLines(file []byte) []string {
	ascii := strings.NewReplacer("\x00", "", "\xff\xfe", "", "\xfe\xff", "", "\ufeff", "", "\u00a0", " ").Replace(string(file))
	lines := strings.Split(usertext.UnixLines(ascii), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return lines
}

func listsNobody(file []byte) bool {
	return !slices.ContainsFunc(keyFileLines(file), func(line string) bool { return line != "" && line[0] != '#' })
}

// readKeyFile reads authorized_keys lines, and the block in which PuTTY saves a public key.
func readKeyFile(file []byte) (keys []listedKey, problems []keyProblem) {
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
		if refusal := refusalOf(key, options); refusal != "" {
			cause = refusal
		} else if key != nil {
			keys = append(keys, listedKey{gossh.FingerprintSHA256(key), slices.ContainsFunc(options, isNoTouch)})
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

// readKeyBlock reads RFC 4716.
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
	if err != nil {
		return nil, "begins a block that is not a whole public key; save the key again"
	}
	if !strings.HasSuffix(block[len(block)-1], "----") {
		cause = "begins a block that runs on into another key, with no newline before it; put that key on a line of its own"
	}
	return key, cause
}

// refusalOf names a restriction that we do not enforce, and so must not ignore.
func refusalOf(key gossh.PublicKey, options []string) string {
	for _, option := range options {
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		if name != "restrict" && name != "pty" && !strings.HasPrefix(name, "no-") {
			return fmt.Sprintf("has the option %q, which guessh does not enforce", usertext.Cut(name, 32))
		}
	}
	if _, isCertificate := key.(*gossh.Certificate); isCertificate {
		return "is a certificate, which guessh does not check; copy in the plain public key"
	}
	return ""
}

func isNoTouch(option string) bool { return strings.EqualFold(option, noTouchOption) }
