package class

import (
	"slices"
	"strings"
)

// rejoin makes one word again of the words that follow option. Given
// --name "Zoë Ng", a shell takes the quotes away and ssh sends --name Zoë Ng.
// If the command's own argument has not come yet, a last word that could be it is left out.
func rejoin(args []string, option string, couldBeArgument func(string) bool) []string {
	isOption := func(arg string) bool { return strings.HasPrefix(arg, "--") }
	start := slices.IndexFunc(args, func(arg string) bool { return arg == option || strings.HasPrefix(arg, option+"=") })
	if start < 0 {
		return args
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
		return args
	} else if last > 0 && isOption(args[0]) && couldBeArgument(phrase[last]) {
		phrase, end = phrase[:last], end-1
	}
	return slices.Concat(args[:start], []string{option + "=" + strings.Join(phrase, " ")}, args[end:])
}
