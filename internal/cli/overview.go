package cli

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/guessh/internal/cli/draw"
)

// overview fits one screen of 80 by 24, however many assignments there are.
func (set *Set) overview(s *Session) string {
	const height = 23 // the next prompt needs a line
	groups := make([][]draw.Term, Hosting+1)
	var own []draw.Term
	for _, file := range s.Assignments.All() {
		if term := (draw.Term{Word: file.Name, Meaning: file.Title}); file.IsBuiltIn() {
			groups[Playing] = append(groups[Playing], term)
		} else {
			own = append(own, term)
		}
	}
	builtIn := len(groups[Playing])
	for _, c := range set.members("") {
		isReplaced := slices.ContainsFunc(own, func(term draw.Term) bool { return strings.EqualFold(term.Word, c.Name) })
		if !isReplaced && !c.IsOff {
			groups[c.For] = append(groups[c.For], draw.Term{Word: c.Name, Meaning: c.Summary})
		}
	}
	titles := []string{Playing: "Playing", Teaching: "Teaching", Marking: "Marking", Hosting: "Hosting"}
	if s.CanRun("mark") {
		titles[Marking] += " (run assignment draft on your model solution, then check, then mark)"
	}
	page := func(own []draw.Term, gap string) string {
		text := s.Wrap("Guess the number. With no command, the game is " + s.defaultGame().Name + ".\n")
		text += s.Wrap("Usage: " + s.Program() + " [COMMAND] [OPTIONS]\n")
		for audience, title := range titles {
			terms := groups[audience]
			if Audience(audience) == Playing {
				terms = slices.Insert(slices.Clone(terms), builtIn, own...)
			}
			hasTitle := gap != "" || Audience(audience) != Playing // on a full page, the games go without
			if len(terms) > 0 && hasTitle {
				text += gap + s.Wrap(title+":\n")
			}
			text += s.Style(true).Terms(terms)
		}
		return text + gap + s.Wrap("To see the search drawn: "+WithTerminal(s.Program())+" watch --explain\n")
	}
	for _, text := range []string{page(own, "\n"), page(own, "")} {
		if strings.Count(text, "\n") <= height {
			return text
		}
	}
	return page(namesAlone(own), "")
}

// namesAlone lists assignments in at most three lines.
func namesAlone(own []draw.Term) []draw.Term {
	const longest = 130
	if len(own) == 0 {
		return nil
	}
	var names []string
	for _, term := range own {
		names = append(names, term.Word)
	}
	list := ansi.Truncate(strings.Join(names, ", "), longest, "... and more: see assignment list")
	return []draw.Term{{Word: "also", Meaning: list}}
}
