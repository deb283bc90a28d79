package assignment

import (
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
)

func keyOf(line game.Line) string { return "text." + string(line) }

func (d *document) validate(f *File) {
	d.requireLines(f.Assignment)
	for _, line := range game.Lines() {
		if err := checkPlaceholders(f.Assignment, line); err != nil {
			d.fail(keyOf(line), "%v", err)
		}
	}
	d.requireDistinctReplies(f.Assignment)
	if yes, no := f.Answers(); strings.EqualFold(yes, no) {
		key := "no"
		if f.No == "" {
			key = "yes"
		}
		d.fail(key, "yes and no are both %q; give each its own word", yes)
	}
	items := rubric.For(f.Assignment, f.Marking).Items
	if len(items) == 0 {
		d.fail("marking.points", "every check has 0 points; give at least one some")
	}
	d.warnOfLineEnds(f.Assignment)
	d.warnOfIdlePoints(f, items)
	if fixed := len(f.Questions()) == 0; fixed && f.GivesDirection() && f.Tries > 0 && f.Tries < f.WorstCase(f.Range) {
		d.warn("tries", "with tries = %d even perfect halving can lose; it needs %d to be sure", f.Tries, f.WorstCase(f.Range))
	}
}

// replies are the lines that can follow a number.
var replies = append(game.Lines(game.Replies), game.OutOfRange, game.BelowRange, game.AboveRange)

// requireDistinctReplies ignores spacing, and which number a placeholder holds: a player cannot see either.
func (d *document) requireDistinctReplies(a *game.Assignment) {
	seen := map[string]game.Line{}
	for _, line := range replies {
		var words string
		for _, piece := range game.Split(a.Text[line]) {
			if piece.Placeholder != "" && piece.Words == "" {
				piece.Text = "{}"
			}
			words += strings.Join(strings.Fields(piece.Text), "")
		}
		switch earlier, taken := seen[words]; {
		case !a.Has(line) || words == "" && (line.Role() == game.Refuses || line == game.SayWrong):
		case taken && earlier.Role() == game.Refuses:
		case words == "":
			d.fail(keyOf(line), "%s is empty, so a player would learn nothing; give it some words", line)
		case taken && (earlier != game.SayCorrect || line != game.SayCorrectFirst):
			d.fail(keyOf(line), "%s and %s cannot be told apart; reword one", earlier, line)
		default:
			seen[words] = line
		}
	}
}

func (d *document) warnOfLineEnds(a *game.Assignment) {
	others := []game.Line{game.SayLost, game.Contradiction, game.BadAnswer, game.BadLevel, game.BadSetting}
	for _, line := range slices.Concat(replies, others) {
		endsRound := slices.Contains([]game.Line{game.SayCorrect, game.SayCorrectFirst, game.SayLost}, line)
		isPrompt := a.Has(game.AskGuess) && a.Text[game.AskGuess] == "" && !endsRound
		if text := a.Text[line]; text != "" && !strings.HasSuffix(text, "\n") && !isPrompt {
			d.warn(keyOf(line), `%s has no line end, so what follows runs on; end it with \n, inside double quotes`, line)
		}
	}
}

func (d *document) warnOfIdlePoints(f *File, items []rubric.Item) {
	for _, name := range rubric.Names() {
		if f.Marking.Points[name] > 0 && !slices.ContainsFunc(items, func(item rubric.Item) bool { return item.Name == name }) {
			d.warn("marking.points."+string(name), "this assignment has no %s check, so these points are not used", name)
		}
	}
}
