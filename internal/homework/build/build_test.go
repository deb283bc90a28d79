package build

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

func TestTheMainFileIsFoundOrTheDoubtIsNamed(t *testing.T) {
	const c = "int main() {}"
	for want, sources := range map[string]map[string]string{
		"main.cpp [util.c]":       {"main.cpp": c, "util.c": "// int main() {}\nchar *s = \"main()\";"},
		"a/guess.c []":            {"a/guess.c": c, "b/guess.c": c},
		"guess.c []":              {"guess.c": c, "test_guess.c": c + "\n"},
		"typo.c []":               {"typo.c": "int mian() {}"},
		"play.py [rules.py]":      {"play.py": "from rules import x", "rules.py": "x = 1", "test_play.py": "import play"},
		"app.js [lib/io.js]":      {"app.js": `require("./lib/io")`, "lib/io.js": "x"},
		"a.c []b.py []":           {"a.c": c, "b.py": "print()"},
		"there is no source file": {},
	} {
		mains, err := candidates(sources, slices.Collect(maps.Keys(sources)))
		got := ""
		for _, main := range mains {
			got += fmt.Sprint(main, " ", helpersOf(main, sources))
		}
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestJavasMainClassIsTheOuterOneThatHoldsMain(t *testing.T) {
	const source = "/* class Note */ class Dice { } public class Game { static class Turn { } public static void main(String[] a) { } } class Last { }"
	if got := mainClass(code(source), ""); got != "Game" {
		t.Error(got)
	}
}

func TestOnlySomethingMissingMayBeOurFault(t *testing.T) {
	for message, ours := range map[string]bool{
		"g.c:1:10: fatal error: cs50.h: No such file or directory": true,
		"sh: 1: ghc: not found": true, "G.java:1: error: package acm.util does not exist": true,
		"g.c:3:5: error: expected ';'": false, "G.java:4: error: cannot find symbol": false,
		"error[E0425]: cannot find value `x`\n  ^ not found in this scope": false,
	} {
		if (MissingHere(message) != "") != ours {
			t.Errorf("%q: want %t", message, ours)
		}
	}
}

func TestGoGetsACacheOfItsOwnWhereThereIsNoHome(t *testing.T) {
	t.Setenv("GOCACHE", "")
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, "")
	}
	if canWriteGoCache() {
		t.Error("with no home, there is a cache")
	}
	t.Setenv("GOCACHE", t.TempDir())
	if !canWriteGoCache() {
		t.Error("GOCACHE is passed over")
	}
}
