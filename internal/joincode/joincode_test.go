package joincode

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCodesCannotBeMisread(t *testing.T) {
	source := rand.NewPCG(1, 2)
	for range 1000 {
		if code := New(source, ClassLength); len(code) != 6 ||
			strings.ContainsAny(code, "0O1IL2Z5S6B8UAE") || code[0] <= '9' || !Resembles(code) {
			t.Fatal(code)
		}
	}
}

func TestOnlyACodeOrANearMissIsTakenFromALogin(t *testing.T) {
	for _, code := range []string{"CDFGH3", "cdfgh3", "CDFGH", "CDFGH33", "CDFGH0", "CDFGHO", "CDFGH3."} {
		if name, got := SplitLogin("SCHOOL+ann+" + code); name != "SCHOOL+ann" || got != code {
			t.Errorf("%s: %q and %q", code, name, got)
		}
	}
	for _, login := range []string{
		"SCHOOL+jsmith", "SCHOOL+JSMITH", "SCHOOL+ann", "SCHOOL+wright",
		"SCHOOL+js1234", "SCHOOL+lynch", "c++", "+CDFGH3",
	} {
		if name, code := SplitLogin(login); name != login || code != "" {
			t.Errorf("%s: %q and %q", login, name, code)
		}
	}
}

func TestOnlyPersonalCodesAreHidden(t *testing.T) {
	for text, want := range map[string]string{
		"join CDFGHJKMNPQR": "join [code]", "ann+cdfghjkmnpqr": "ann+[code]", "join 'CDFGHJKMN0QR'": "join '[code]'",
		"join CDFG-HJKM NPQR": "join [code]", "joinCDFGHJKMNPQR": "[code]",
		"class next CDFGHJ hints --max 9999999": "", "class board CDFGHJ": "",
		"christopherwright": "", "range --seed 7": "", "range --seed 9999999999": "",
	} {
		if got := Hide(text); got != cmp.Or(want, text) {
			t.Errorf("%q became %q", text, got)
		}
	}
}
