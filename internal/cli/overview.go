package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// overview fits one screen of 80 by 24, however many assignments there are.
func (set *Set) overview(s *Session) string {
	const height = 23 // the next prompt needs a line
	groups := make([][]entry, Hosting+1)
	var own []entry
	for _, file := range s.Assignments.All() {
		if row := (entry{file.Name, file.Title}); file.IsBuiltIn() {
			groups[Playing] = append(groups[Playing], row)
		} else {
			own = append(own, row)
		}
	}
	builtIn := len(groups[Playing])
	for _, c := range set.members("") {
		if !slices.ContainsFunc(own, func(row entry) bool { return strings.EqualFold(row.term, c.Name) }) {
			groups[c.For] = append(groups[c.For], entry{c.Name, c.Summary})
		}
	}
	titles := []string{Playing: "Playing", Teaching: "Teaching", Marking: "Marking", Hosting: "Hosting"}
	if s.CanRun("mark") {
		titles[Marking] += " (run assignment draft on your model solution, then check, then mark)"
	}
	page := func(own []entry, gap string) string {
		text := fmt.Sprintf("Guess the number. With no command, the game is %s.\nUsage: %s [COMMAND] [OPTIONS]\n", s.defaultGame().Name, s.Program())
		for audience, title := range titles {
			rows := groups[audience]
			if Audience(audience) == Playing {
				rows = slices.Insert(slices.Clone(rows), builtIn, own...)
			}
			if len(rows) > 0 && (gap != "" || Audience(audience) != Playing) { // on a full page, the games go without their title
				text += gap + title + ":\n"
			}
			text += oneLineEach(rows)
		}
		return text + gap + "To see the search drawn: " + WithTerminal(s.Program()) + " watch --explain\n"
	}
	for _, text := range []string{page(own, "\n"), page(own, "")} {
		if strings.Count(text, "\n") <= height {
			return text
		}
	}
	return page(namesAlone(own), "")
}

func oneLineEach(rows []entry) (text string) {
	for _, row := range rows {
		padding := strings.Repeat(" ", max(0, 10-ansi.StringWidth(row.term)))
		line := strings.TrimRight("  "+row.term+padding+"  "+row.meaning, " ")
		text += ansi.Truncate(line, helpWidth, "...") + "\n"
	}
	return text
}

// namesAlone lists assignments in at most three lines.
func namesAlone(own []entry) (rows []entry) {
	var names []string
	for _, row := range own {
		names = append(names, row.term)
	}
	for i, line := range strings.Split(ansi.Wordwrap(strings.Join(names, ", "), helpWidth-2, ""), "\n") {
		if i == 3 {
			rows[2] = entry{term: "... and more: see assignment list"}
			break
		}
		rows = append(rows, entry{term: line})
	}
	return rows
}
