package joincode

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCodesCannotBeMisread(t *testing.T) {
	source := rand.NewPCG(1, 2)
	for range 1000 {
		if code := New(source, ClassLength); len(code) != 6 || strings.ContainsAny(code, "0O1IL2Z5S6B8UAE") || code[0] <= '9' || !Resembles(code) {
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
	for _, login := range []string{"SCHOOL+jsmith", "SCHOOL+JSMITH", "SCHOOL+ann", "SCHOOL+wright", "SCHOOL+js1234", "SCHOOL+lynch", "c++", "+CDFGH3"} {
		if name, code := SplitLogin(login); name != login || code != "" {
			t.Errorf("%s: %q and %q", login, name, code)
		}
	}
}
