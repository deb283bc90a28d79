package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/guessh/game"
	"example.com/guessh/internal/autoplay"
	"example.com/guessh/internal/program"
)

// exchanges holds every response against what was due. The words count for text,
// and each number for the check that it belongs to, so that no mistake costs twice.
func (j *judgement) exchanges() {
	latePrompt := ""
	for _, e := range j.game.Exchanges {
		if e.Misplaced != "" {
			j.misplaced(e)
		}
		if e.Due == nil || j.game.Problem != nil && j.game.Problem.Exchange == e {
			latePrompt = ""
			continue
		}
		got := e.Text
		if rest, isLate := strings.CutPrefix(got, strings.TrimSpace(latePrompt)); isLate && latePrompt != "" {
			got = strings.TrimPrefix(strings.TrimLeft(rest, " "), "\n")
		}
		if latePrompt = ""; !j.isExact(e, got) {
			latePrompt = j.compare(e, got)
		}
	}
}

func (j *judgement) misplaced(e *autoplay.Exchange) {
	name, problem := prompts, "The questions are in the wrong order."
	if e.Misplaced == game.FirstMenu || e.Misplaced == game.AskAgain {
		name, problem = j.againCheck(), "The program did not ask whether to play again."
	}
	if name == menus {
		problem = "This is the wrong menu."
	}
	j.fail(name, problem+describe(j.game, e)+expected(j.a.Text[e.Misplaced]))
}

// isExact is the usual case, and much quicker than compare.
func (j *judgement) isExact(e *autoplay.Exchange, got string) bool {
	for i := range e.Due {
		due := &e.Due[i]
		template := j.a.Text[due.Line]
		rest, found := strings.CutPrefix(got, due.Values.Fill(template))
		if got = rest; !found || strings.Contains(template, "{secret}") && !due.Secret.Contains(due.Values.Secret) {
			return false
		}
	}
	if got != "" {
		return false
	}
	for _, due := range e.Due {
		for _, p := range splitTemplate(j.a.Text[due.Line]) {
			if p.isPlaceholder {
				j.passValue(due, p.text)
			}
		}
	}
	return true
}

// passValue leaves the name to its own games, which use one of two words.
func (j *judgement) passValue(due autoplay.Due, placeholder string) {
	if name := markerOf(due.Line, placeholder); name != playerName || j.game.Name == autoplay.FullName {
		j.pass(name)
	}
}

// compare returns the prompt, if that did not come.
func (j *judgement) compare(e *autoplay.Exchange, got string) (missingPrompt string) {
	pairs := j.pairs(e, got)
	var strange []string
	for _, p := range pairs {
		if !p.matches && p.got != "" {
			strange = append(strange, p.got)
		}
	}
	prompt := e.Due[len(e.Due)-1]
	isPromptLine := func(p pair) bool { return p.want != nil && p.want.line == prompt.Line }
	if e.State == program.Waiting && len(strange) == 0 && prompt.Line != game.Goodbye && slices.ContainsFunc(pairs, isPromptLine) &&
		!slices.ContainsFunc(pairs, func(p pair) bool { return p.matches && isPromptLine(p) }) {
		missingPrompt, pairs = prompt.Values.Fill(j.a.Text[prompt.Line]), slices.DeleteFunc(pairs, isPromptLine)
		if !j.has(prompts, Failed) {
			j.fail(prompts, "The program waited for an answer without showing its prompt. Print the prompt, and flush it, before you read."+
				describe(j.game, e)+expected(missingPrompt))
		}
	}
	for _, p := range pairs {
		switch {
		case p.matches:
			j.valuesOfOwnLine(e, p)
		case p.want == nil && j.marking.ExtraLines:
		case p.want != nil && p.want.line == game.SayLost && len(strange) == 0: // the lost check says so
		default:
			j.wording(e, p)
			j.valuesOfRewordedLine(e, p, strings.Join(strange, "\n"))
		}
	}
	return missingPrompt
}

func (j *judgement) pairs(e *autoplay.Exchange, got string) []pair {
	spacing := j.marking.Spacing
	ignored := func(line string) bool { return spacing.tidy(line) == "" || strings.HasPrefix(line, autoplay.AnyKey) }
	want := slices.DeleteFunc(patternsOf(j.a, e.Due), func(p pattern) bool { return ignored(p.text) })
	if spacing == AnySpacing && len(want) > 0 { // line ends are spacing too
		whole := pattern{line: want[len(want)-1].line, slots: want[0].slots}
		for _, p := range want {
			whole.text += p.text
		}
		if values, matches := whole.match(withoutSpaces(whole.text), withoutSpaces(got)); matches {
			return []pair{{want: &whole, got: got, matches: true, values: values}}
		}
	}
	return align(want, slices.DeleteFunc(slices.Collect(strings.Lines(got)), ignored), spacing)
}

func (j *judgement) wording(e *autoplay.Exchange, p pair) {
	topic := p.got
	if p.want != nil {
		topic = p.want.filled()
	}
	topic = "line " + strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) || r == '-' {
			return -1
		}
		return r
	}, strings.ReplaceAll(topic, j.game.Name, ""))
	if slices.ContainsFunc(j.findings, func(f finding) bool { return f.topic == topic }) {
		return
	}
	detail := "The text differs from the assignment's." + typed(j.game, e)
	if p.want == nil {
		detail += field("extra", p.got)
	} else {
		detail += difference(p.got, p.want.filled(), j.marking.Spacing)
	}
	j.findings = append(j.findings, finding{check: text, status: Failed, detail: detail, topic: topic})
}

// isExcused is true where no value can be asked for: the program has already gone wrong, or the line is not known.
func isExcused(s slot) bool {
	v := s.due.Values
	return s.due.Uncertain || v.Tries > 0 && (v.Count > v.Tries || v.Count == v.Tries && s.due.Line == game.AskGuess)
}

func (j *judgement) valuesOfOwnLine(e *autoplay.Exchange, p pair) {
	for i, s := range p.want.ownSlots() {
		switch {
		case isExcused(s):
		case s.holds(p.values[i]):
			j.passValue(s.due, s.text)
		default:
			j.wrongValue(e, p, s)
		}
	}
}

func (j *judgement) wrongValue(e *autoplay.Exchange, p pair, s slot) {
	if j.has(markerOf(s.due.Line, s.text), Failed) {
		return
	}
	v, secret := s.due.Values, s.due.Secret
	name, problem := markerOf(s.due.Line, s.text), fmt.Sprintf("The value for %s should be %s.", s.text, s.value)
	switch {
	case s.text == "{secret}" && secret.Width() > 0:
		problem = fmt.Sprintf("By the replies, the secret was from %d to %d.", secret.Min, secret.Max)
	case name == result:
		problem = fmt.Sprintf("The secret was %d, and guess number %d found it.", v.Guess, v.Count)
	case name == promise:
		problem = fmt.Sprintf("For a minimum of %d and a maximum of %d the promise is %s: the smallest k for which 2 to the power k reaches how many numbers there are.",
			v.Range.Min, v.Range.Max, s.value)
	case name == playerName:
		problem = "The name is the whole line that was typed, spaces and all."
	}
	j.fail(name, problem+typed(j.game, e)+difference(p.got, p.want.filled(), j.marking.Spacing))
}

// valuesOfRewordedLine looks for a line's values among all the words that are not the assignment's.
func (j *judgement) valuesOfRewordedLine(e *autoplay.Exchange, p pair, words string) {
	if p.want == nil {
		return
	}
	shown, slots := autoplay.Numbers(words), slices.DeleteFunc(p.want.ownSlots(), isExcused)
	var absent []slot
	for _, s := range slots {
		i := slices.IndexFunc(shown, func(n int64) bool { return s.holds(fmt.Sprint(n)) })
		switch {
		case s.text == "{name}" && strings.Contains(words, s.value):
			j.passValue(s.due, s.text)
		case i >= 0:
			shown = slices.Delete(shown, i, i+1)
			j.passValue(s.due, s.text)
		default:
			absent = append(absent, s)
		}
	}
	for _, s := range absent {
		v, name := s.due.Values, markerOf(s.due.Line, s.text)
		stray := slices.ContainsFunc(shown, func(n int64) bool {
			return n != v.Range.Min && n != v.Range.Max && n != int64(v.Tries) && n != int64(v.Count) && n != v.Guess
		})
		switch {
		case s.text == "{count}" && v.Count == 1 && !stray, s.text != "{name}" && len(shown) == 0 && slices.Contains(autoplay.Numbers(words), int64(v.Count)) && int64(v.Count) == v.Guess:
			// "At the first try" needs no number, and one number may be the secret or the count.
		case name == playerName && strings.Contains(words, strings.Fields(s.value)[0]),
			name == promise, name == result && (s.text == "{count}" || stray || len(absent) == len(slots)), name == lost && s.text == "{secret}":
			j.wrongValue(e, p, s)
		case name != "" && name != lost && !j.has(name, Undecided):
			j.doubt(name, fmt.Sprintf("A reworded line does not show %s.", s.text)+expected(p.want.filled())+field("got", p.got))
		}
	}
}
