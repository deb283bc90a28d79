package cli

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"
)

// variableTag names the environment variable that stands in for an option.
// kong's own env tag would refuse an empty value, and a bad one beside a good option.
const variableTag = "variable"

// variables fills in the options that were not given.
type variables struct {
	lookUp func(name string) string
	used   []*kong.Flag
}

func (v *variables) resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	name := flag.Tag.Get(variableTag)
	if name == "" || Unquote(v.lookUp(name)) == "" {
		return nil, nil
	}
	v.used = append(v.used, flag)
	if _, isPath := flag.Target.Interface().(Path); isPath {
		return v.lookUp(name), nil // Path first looks for a file of just that name
	}
	return Unquote(v.lookUp(name)), nil
}

// blame adds to an error about an option the variable that its value came from.
func (v *variables) blame(message string) string {
	for _, flag := range v.used {
		if strings.HasPrefix(message, "--"+flag.Name+":") || strings.HasPrefix(message, "--"+flag.Name+" ") {
			return message + " (from " + flag.Tag.Get(variableTag) + ")"
		}
	}
	return message
}

// Unquote takes off what a file of settings leaves around a value: spaces, a CR and quotes.
func Unquote(value string) string {
	value = strings.TrimSpace(value)
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		inner, opened := strings.CutPrefix(value, quotes[0])
		if inner, closed := strings.CutSuffix(inner, quotes[1]); opened && closed {
			return strings.TrimSpace(inner)
		}
	}
	return value
}

// A Path is a setting that names a file or a folder, and that no shell may have
// seen. Only the local binary's own commands may have one, since it looks at the disk.
type Path string

var oddPaths = []struct {
	pattern *regexp.Regexp
	cause   string
}{
	{regexp.MustCompile(`^~|^%|\$[\w{]`), "needs a shell to expand it; write the whole path"},
	{regexp.MustCompile(`^['"“‘]|['"”’]$`), "has a quote at one end only"},
	{regexp.MustCompile(`\s#`), "has a comment after it; put that on a line of its own"},
	{regexp.MustCompile(`\pC`), "has an invisible character in it"},
}

// UnmarshalText finds the path that was meant, or says what is odd about it.
func (p *Path) UnmarshalText(text []byte) error {
	path := string(text)
	if _, err := os.Lstat(path); err == nil { // however odd its name, it may hold a host key
		*p = Path(path)
		return nil
	}
	path = Unquote(path)
	if rest, atHome := strings.CutPrefix(path, "~"); atHome && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, err := os.UserHomeDir()
		if err != nil {
			return fmt.Errorf("%q starts with ~, but there is no home folder; write the whole path", path)
		}
		path = home + rest
	}
	*p = Path(path)
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	for _, odd := range oddPaths {
		if odd.pattern.MatchString(path) {
			return fmt.Errorf("%q %s", path, odd.cause)
		}
	}
	return nil
}
