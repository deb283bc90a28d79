package command

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		"":                        nil,
		"  watch\thints \n":       {"watch", "hints"},
		`a "b c" 'd "e"' f\ g ''`: {"a", "b c", `d "e"`, "f g", ""},
		`--name="Zoë Ng"`:         {"--name=Zoë Ng"},
		`D'Arcy O'Neil`:           {"D'Arcy", "O'Neil"},
		`'O'\''Neil' 'O'"'"'N'`:   {"O'Neil", "O'N"},
	} {
		if got, err := Split(line); !slices.Equal(got, want) || err != nil {
			t.Errorf("%s: got %q, %v; want %q", line, got, err, want)
		}
	}
	for line, cause := range map[string]string{`hints "5`: "never closed", `hints \`: "backslash", strings.Repeat("a", maxCommand+1): "longer"} {
		if _, err := Split(line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20s: got %v, want %q", line, err, cause)
		}
	}
}

func TestParseHost(t *testing.T) {
	for address, want := range map[string]string{
		"guess.example.com":    "ssh ann@guess.example.com",
		"guess.example.com:22": "ssh ann@guess.example.com",
		"[::1]:2222":           "ssh -p 2222 ann@::1",
		"::1":                  "ssh ann@::1",
	} {
		if host, err := ParseHost(address); err != nil || host.SSH("ann") != want {
			t.Errorf("%s: got %s, %v; want %s", address, host.SSH("ann"), err, want)
		}
	}
	for _, address := range []string{"", ":22", "host:0", "host:99999", "a b", "ssh://host", "-oProxy"} {
		if _, err := ParseHost(address); err == nil {
			t.Errorf("%q was accepted", address)
		}
	}
}
