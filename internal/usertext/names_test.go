package usertext

import (
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for _, same := range [][]string{
		{"Zoë Ng", "ZOË  NG ", "zoe\u0308\u00a0ng", "Zoë\u2800Ng\u2800"},
		{"Straße", "STRASSE"},
		{"Οδυσσέας", "ΟΔΥΣΣΈΑΣ"},
		{"ann", "ａｎｎ", "a\u200dnn"},
		{"علی\u200cرضا", "علیرضا"},
		{"O'Brien", "O’Brien", "O‘Brien", "Oʼbrien", "O´Brien", "O`Brien", "O＇Brien"},
		{"Ann-Marie", "Ann‑Marie", "Ann–Marie"},
		{strings.Repeat("山", 32)},
	} {
		for _, typed := range same {
			if name, err := CleanName(typed, MaxNameLength); err != nil || NameKey(name) != NameKey(same[0]) {
				t.Errorf("%q has the key %q, %v; want that of %q", typed, NameKey(name), err, same[0])
			}
		}
	}
	for _, typed := range []string{
		"", " ", "\u3164", "\u2800", "\u0301", "\u0301 \u0301", "--help", "ann -h", "--",
		"a\nb", "a\x1b[2J", "a\u009b", "a\u202eb", "a\u200fb", "a\u2028b", "\xff", strings.Repeat("a", 33),
	} {
		if name, err := CleanName(typed, MaxNameLength); err == nil {
			t.Errorf("%q was accepted as %q", typed, name)
		}
	}
}
