package check

import (
	"cmp"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// exchanges compares every response with what was expected. The words count for text,
// and each number for the check that it belongs to, so that no mistake costs twice.
func (j *judgement) exchanges() {
	latePrompt := ""
	for i, e := range j.game.Exchanges {
		if e.Misplaced != "" {
			j.misplaced(e)
		}
		j.seeRefusal(e)
		if e.Expected == nil || j.game.Problem != nil && j.game.Problem.Exchange == e {
			latePrompt = ""
			continue
		}
		got := e.Text
		if rest, isLate := strings.CutPrefix(got, strings.TrimSpace(latePrompt)); isLate && latePrompt != "" {
			got = strings.TrimPrefix(strings.TrimLeft(rest, " "), "\n")
			j.seePrinted(j.game.Exchanges[i-1].Expected)
		}
		latePrompt = ""
		if !j.isExact(e.Expected, got) && !j.lacksOnlyTheLoss(e, got) {
			latePrompt = j.compare(e, got)
		}
	}
}

func (j *judgement) misplaced(e *autoplay.Exchange) {
	found := failure{fault: wrongOrder, place: promptIn(j.game, e), due: e.InPlaceOfLast(e.Misplaced)}
	switch {
	case e.Misplaced != game.FirstMenu && e.Misplaced != game.AskAgain:
	case j.a.Has(game.FirstMenu):
		found.fault = wrongMenu
	default:
		found.fault = noOffer
	}
	found.endsGame = e.Expected == nil // the round's ending could not be read
	j.failOnce(found)
}

// isExact reports whether got is the expected lines to the byte. That is the usual case, and much quicker than compare.
func (j *judgement) isExact(lines []autoplay.Expected, got string) bool {
	for i := range lines {
		expected := &lines[i]
		template := j.a.Text[expected.Line]
		rest, found := strings.CutPrefix(got, expected.Values.Fill(template))
		got = rest
		if !found || autoplay.ShowsSecret(template) && !expected.Secret.Contains(expected.Values.Secret) {
			return false
		}
	}
	if got != "" {
		return false
	}
	j.seePrinted(lines)
	for _, expected := range lines {
		for _, p := range game.PlaceholdersIn(j.a.Text[expected.Line]) {
			j.seeValue(rubric.CheckFor(expected.Line, p))
		}
	}
	return true
}

func (j *judgement) seePrinted(lines []autoplay.Expected) {
	for _, expected := range lines {
		j.seen[printed(expected.Line)] = true
	}
}

// lacksOnlyTheLoss reports whether a response is right but for a missing losing line. That fails lost, and not text.
func (j *judgement) lacksOnlyTheLoss(e *autoplay.Exchange, got string) bool {
	others := slices.DeleteFunc(slices.Clone(e.Expected), func(line autoplay.Expected) bool { return line.Line == game.SayLost })
	if len(others) == len(e.Expected) || j.a.Text[game.SayLost] == "" {
		return false
	}
	pairs := j.pairs(others, got)
	if slices.ContainsFunc(pairs, func(p pair) bool { return !p.matches }) {
		return false
	}
	for _, p := range pairs {
		j.valuesOfExpectedLine(e, p)
	}
	j.failSilentLoss(e)
	return true
}

// compare judges the lines of one response. If its prompt is missing, it returns that prompt, which may yet come late.
func (j *judgement) compare(e *autoplay.Exchange, got string) (missingPrompt string) {
	pairs := j.pairs(e.Expected, got)
	var strange []string
	for _, p := range pairs {
		if !p.matches && p.got != "" {
			strange = append(strange, p.got)
		}
	}
	prompt := e.Expected[len(e.Expected)-1]
	isPromptLine := func(p pair) bool { return p.want != nil && p.want.expected.Line == prompt.Line }
	waitsWithNothingOdd := e.State == process.Waiting && len(strange) == 0 && prompt.Line != game.Goodbye
	if waitsWithNothingOdd && slices.ContainsFunc(pairs, isPromptLine) &&
		!slices.ContainsFunc(pairs, func(p pair) bool { return p.matches && isPromptLine(p) }) {
		missingPrompt, pairs = prompt.Values.Fill(j.a.Text[prompt.Line]), slices.DeleteFunc(pairs, isPromptLine)
		j.failOnce(failure{fault: noPrompt, place: endOf(j.game, e), due: prompt})
	}
	j.seePrinted(slices.DeleteFunc(slices.Clone(e.Expected), func(line autoplay.Expected) bool {
		return missingPrompt != "" && line.Line == prompt.Line || line.Line == game.SayLost && !j.saidLostIn(e)
	}))
	for i, p := range pairs {
		switch {
		case p.matches:
			j.valuesOfExpectedLine(e, p)
		case p.want == nil && j.marking.ExtraLines:
		case p.want != nil && p.want.expected.Line == game.SayLost && len(strange) == 0: // the lost check says so
		default:
			j.wording(e, p, pairs[i+1:])
			j.valuesOfRewordedLine(e, p, strings.Join(strange, "\n"))
		}
	}
	return missingPrompt
}

func (j *judgement) saidLostIn(e *autoplay.Exchange) bool {
	return slices.ContainsFunc(j.game.Rounds, func(r *autoplay.Round) bool { return r.SaidLost && lastGuess(r).Exchange == e })
}

func (j *judgement) pairs(expected []autoplay.Expected, got string) []pair {
	spacing := j.marking.Spacing
	ignored := func(line string) bool { return tidy(spacing, line) == "" || strings.HasPrefix(line, autoplay.AnyKey) }
	want := slices.DeleteFunc(patternsOf(j.a, expected), func(p pattern) bool { return ignored(p.text) })
	if spacing == rubric.AnySpacing && len(want) > 0 { // line ends are spacing too
		whole := pattern{expected: want[len(want)-1].expected, slots: want[0].slots}
		for _, p := range want {
			whole.text += p.text
		}
		if values, matches := whole.match(autoplay.WithoutSpaces(whole.text), autoplay.WithoutSpaces(got)); matches {
			return []pair{{want: &whole, got: got, matches: true, values: values}}
		}
	}
	return align(want, slices.DeleteFunc(slices.Collect(strings.Lines(got)), ignored), spacing)
}

// wording reports a line that does not match. The pairs that follow show where a missing one belongs.
func (j *judgement) wording(e *autoplay.Exchange, p pair, following []pair) {
	found := j.failureAt(e, p)
	switch next := slices.IndexFunc(following, func(p pair) bool { return p.got != "" }); {
	case p.want == nil && j.isAnyLine(p.got):
		found.fault = strayLine
	case p.want == nil:
		found.fault = extraLine
		if last := len(j.failures) - 1; last >= 0 && j.failures[last].fault == extraLine && j.failures[last].at == e {
			j.failures[last].moreLines = append(j.failures[last].moreLines, p.got)
			return
		}
	case p.got != "":
		found.fault = otherWords
	case j.lineWithWords(e, found.dueText) != "":
		found.fault, found.line, found.isGap = outOfPlace, j.lineWithWords(e, found.dueText), false
	case next >= 0:
		found.fault, found.line = missingLine, following[next].got
	default:
		found.fault = missingLine
	}
	if found.isGap && j.game.Ending != nil && j.game.Ending.Exchange == e && e.State == process.Exited && !e.Exit.Clean() {
		delete(j.seen, printed(found.due.Line)) // it crashed before it came to that line, and exit says so
		return
	}
	if !slices.ContainsFunc(j.failures, found.isAboutSameLine) {
		j.fail(found)
	}
}

// isAnyLine reports whether the assignment has a line with these words, wherever that belongs.
func (j *judgement) isAnyLine(line string) bool {
	for _, text := range j.a.Text {
		if slices.Contains(strings.Split(autoplay.Words(new(game.Values).Fill(text)), "\n"), autoplay.Words(line)) {
			return true
		}
	}
	return false
}

// lineWithWords finds a line of the response that has all the words of a line that is due, or returns "".
func (j *judgement) lineWithWords(e *autoplay.Exchange, due string) string {
	words := autoplay.Words(strings.NewReplacer("(the secret)", "", "(the distance)", "", "(the name)", "").Replace(due))
	for _, line := range printedLines(e.Text) {
		if words != "" && strings.Contains(autoplay.Words(line), words) {
			return line
		}
	}
	return ""
}

func (j *judgement) failureAt(e *autoplay.Exchange, p pair) failure {
	found := failure{place: place{game: j.game, at: e, line: p.got, isGap: p.got == ""}}
	if p.want != nil {
		found.due, found.dueText = p.want.expected, p.want.filledLike(p.got)
	}
	return found
}

// isAboutSameLine is true of failures that a student would mend with one change.
func (f failure) isAboutSameLine(other failure) bool {
	topic := func(f failure) string {
		return autoplay.WithoutNumbers(strings.ReplaceAll(cmp.Or(f.dueText, f.line), f.game.Name, ""))
	}
	return f.check == other.check && topic(f) == topic(other)
}
