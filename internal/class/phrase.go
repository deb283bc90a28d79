package class

import (
	"slices"
	"strings"
)

// rejoin makes one word again of the words that follow option. Given
// --name "Zoë Ng", a shell takes the quotes away and ssh sends --name Zoë Ng.
// If the command's own argument is nowhere else, a last word that could be it is left out, and returned.
func rejoin(args []string, option string, couldBeArgument func(string) bool) (joined []string, leftOut string) {
	isOption := func(arg string) bool { return strings.HasPrefix(arg, "--") }
	start := slices.IndexFunc(args, func(arg string) bool { return arg == option || strings.HasPrefix(arg, option+"=") })
	if start < 0 {
		return args, ""
	}
	after := args[start+1:]
	if next := slices.IndexFunc(after, isOption); next >= 0 {
		after = after[:next]
	}
	phrase := slices.Clone(after)
	if _, first, attached := strings.Cut(args[start], "="); attached {
		phrase = slices.Insert(phrase, 0, first)
	}
	end := start + 1 + len(after)
	if last := len(phrase) - 1; last < 0 {
		return args, ""
	} else if last > 0 && !slices.ContainsFunc(slices.Concat(args[:start], args[end:]), couldBeArgument) &&
		couldBeArgument(phrase[last]) {
		phrase, end = phrase[:last], end-1
		if len(phrase) > 1 || !strings.Contains(phrase[0], " ") { // if its quotes came through, there is no doubt where it ends
			leftOut = args[end]
		}
	}
	return slices.Concat(args[:start], []string{option + "=" + strings.Join(phrase, " ")}, args[end:]), leftOut
}
