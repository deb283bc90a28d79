package autoplay

import (
	"regexp"

	"github.com/charmbracelet/x/ansi"

	"example.com/guessh/game"
)

// Low, small, high, big and large describe the guess. Words such as "higher" and "less" are said of the secret just as often,
// so only a person can read those.
var (
	plainlyLow  = plainly("low|small")
	plainlyHigh = plainly("high|big|large")
	denial      = regexp.MustCompile(`(?i)(\bnot|n't) (too?|that|very|so) `)
)

// plainly matches the words in "too low", "your guess was a bit low" and a bare "Low!", but not in "aim low".
func plainly(words string) *regexp.Regexp {
	const before = `\btoo?|\bguess(ed| is| was)( very| a bit| a little)?`
	return regexp.MustCompile(`(?im)(` + before + `) +(` + words + `)\b|^\W*(` + words + `)\W*$`)
}

// saidSide is where a reply says that the guess lay: as the assignment's line, if it is one, or else in plain words.
func saidSide(line game.Line, reply string) Side {
	if line != "" {
		return SideOf(line)
	}
	reply = ansi.Strip(reply)
	switch isLow, isHigh := plainlyLow.MatchString(reply), plainlyHigh.MatchString(reply); {
	case isLow == isHigh || denial.MatchString(reply):
		return UnknownSide
	case isLow:
		return Below
	default:
		return Above
	}
}
