package usertext

import "testing"

func TestOnlyANearWordIsSuggested(t *testing.T) {
	known := []string{"watch", "remove", "new", "--min", "--seed", "--public-address"}
	for word, want := range map[string]string{
		"wacth": "watch", "WATC": "watch", "rem": "remove", "--sede": "--seed",
		"-seed": "--seed", "--pubic-addrss": "--public-address",
		"reopen": "", "--explain": "", "--max": "", "x": "", "": "",
	} {
		if got := Nearest(word, known); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}
