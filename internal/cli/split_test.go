package cli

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
		`--file ..\.\guess.py`:    {"--file", `..\.\guess.py`},
		`D'Arcy O'Neil`:           {"D'Arcy", "O'Neil"},
		`'O'\''Neil' 'O'"'"'N'`:   {"O'Neil", "O'N"},
	} {
		if got, err := Split(line); !slices.Equal(got, want) || err != nil {
			t.Errorf("%s: got %q, %v; want %q", line, got, err, want)
		}
	}
	for line, cause := range map[string]string{
		`hints "5`: "never closed", `hints \`: "backslash", strings.Repeat("a", maxCommand+1): "longer",
	} {
		if _, err := Split(line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20s: got %v, want %q", line, err, cause)
		}
	}
}
