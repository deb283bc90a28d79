package check

import (
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// exchanges holds every response against what was expected. The words count for text,
// and each number for the check that it belongs to, so that no mistake costs twice.
func (j *judgement) exchanges() {
	latePrompt := ""
	for _, e := range j.game.Exchanges {
		if e.Misplaced != "" {
			j.misplaced(e)
		}
		if e.Expected == nil || j.game.Problem != nil && j.game.Problem.Exchange == e {
			latePrompt = ""
			continue
		}
		got := e.Text
		if rest, isLate := strings.CutPrefix(got, strings.TrimSpace(latePrompt)); isLate && latePrompt != "" {
			got = strings.TrimPrefix(strings.TrimLeft(rest, " "), "\n")
		}
		latePrompt = ""
		if !j.isExact(e.Expected, got) && !j.lacksOnlyTheLoss(e, got) {
			latePrompt = j.compare(e, got)
		}
	}
}

func (j *judgement) misplaced(e *autoplay.Exchange) {
	name, problem := rubric.Prompts, "The questions are in the wrong order."
	if e.Misplaced == game.FirstMenu || e.Misplaced == game.AskAgain {
		name, problem = j.againCheck(), "The program did not ask whether to play again."
	}
	if name == rubric.Menus {
		problem = "This is the wrong menu."
	}
	j.fail(name, problem+describe(j.game, e)+expected(e.ExpectedText(j.a, e.Misplaced)))
}

// isExact is the usual case, and much quicker than compare.
func (j *judgement) isExact(lines []autoplay.Expected, got string) bool {
	for i := range lines {
		expected := &lines[i]
		template := j.a.Text[expected.Line]
		showsSecret := strings.Contains(template, "{secret}") || strings.Contains(template, "{distance}")
		rest, found := strings.CutPrefix(got, expected.Values.Fill(template))
		got = rest
		if !found || showsSecret && !expected.Secret.Contains(expected.Values.Secret) {
			return false
		}
	}
	if got != "" {
		return false
	}
	for _, expected := range lines {
		for _, p := range game.PlaceholdersIn(j.a.Text[expected.Line]) {
			j.passValue(expected, p)
		}
	}
	return true
}

// lacksOnlyTheLoss leaves that to the lost check, even where the line would have run on from the reply.
func (j *judgement) lacksOnlyTheLoss(e *autoplay.Exchange, got string) bool {
	others := slices.DeleteFunc(slices.Clone(e.Expected), func(line autoplay.Expected) bool { return line.Line == game.SayLost })
	if len(others) == len(e.Expected) || !j.isExact(others, got) {
		return false
	}
	j.failSilentLoss(e)
	return true
}

// passValue leaves the name to its own games, which use one of two words.
func (j *judgement) passValue(expected autoplay.Expected, placeholder string) {
	if name := rubric.CheckFor(expected.Line, placeholder); name != rubric.PlayerName || j.game.Name == autoplay.FullName {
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
	prompt := e.Expected[len(e.Expected)-1]
	isPromptLine := func(p pair) bool { return p.want != nil && p.want.line == prompt.Line }
	waitsWithNothingOdd := e.State == process.Waiting && len(strange) == 0 && prompt.Line != game.Goodbye
	if waitsWithNothingOdd && slices.ContainsFunc(pairs, isPromptLine) &&
		!slices.ContainsFunc(pairs, func(p pair) bool { return p.matches && isPromptLine(p) }) {
		missingPrompt, pairs = prompt.Values.Fill(j.a.Text[prompt.Line]), slices.DeleteFunc(pairs, isPromptLine)
		if !j.has(rubric.Prompts, Failed) {
			j.fail(rubric.Prompts, "The program waited for an answer without showing its prompt. Print the prompt, and flush it, before you read."+
				describe(j.game, e)+expected(prompt.Text(j.a)))
		}
	}
	for _, p := range pairs {
		switch {
		case p.matches:
			j.valuesOfExpectedLine(e, p)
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
	ignored := func(line string) bool { return tidy(spacing, line) == "" || strings.HasPrefix(line, autoplay.AnyKey) }
	want := slices.DeleteFunc(patternsOf(j.a, e.Expected), func(p pattern) bool { return ignored(p.text) })
	if spacing == rubric.AnySpacing && len(want) > 0 { // line ends are spacing too
		whole := pattern{isSure: true, line: want[len(want)-1].line, slots: want[0].slots}
		for _, p := range want {
			whole.text += p.text
			whole.isSure = whole.isSure && p.isSure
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
	topic = "line " + autoplay.WithoutNumbers(strings.ReplaceAll(topic, j.game.Name, ""))
	if slices.ContainsFunc(j.findings, func(f finding) bool { return f.topic == topic }) {
		return
	}
	detail := "The text differs from the assignment's." + typed(j.game, e)
	if p.want == nil {
		detail += field("extra", p.got)
	} else {
		if !p.want.isSure {
			detail += labelled("line", fmt.Sprintf("see %s in the assignment", p.want.line))
		}
		detail += difference(p.got, p.want, j.marking.Spacing)
	}
	j.findings = append(j.findings, finding{check: rubric.Text, status: Failed, detail: detail, topic: topic})
}
