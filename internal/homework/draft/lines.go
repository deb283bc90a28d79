package draft

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/usertext"
)

var number = regexp.MustCompile(`-?\d+`)

// A writer cuts the responses into the assignment's lines. Where two lines meet does not matter, as long as the file prints
// what the program printed.
type writer struct {
	*observations
	prompt, firstPrompt template
	hasRareText         bool // some line does not say all that the program prints there
}

func (w *writer) writeLines() {
	w.a.Text[game.AskFirstGuess] = "" // for now, so that ask_guess may use {guess}
	w.writeGuessPrompts()
	w.writeReplies()
	w.writeRefusals()
	w.writeOpening()
	w.writeBadSetting()
	w.writeEndings()
	w.nameSettings()
}

func (w *writer) placeholders(line game.Line) []string { return learnable(w.a, line) }

// learnable lists the placeholders that a draft may put in a line. A win at the first guess is seen too seldom to show a total.
func learnable(a *game.Assignment, line game.Line) []string {
	known := []string{"name", "min", "max", "tries", "secret", "guess", "count", "next", "left", "promise"}
	if a.Has(game.AskAgain) && line != game.SayCorrectFirst {
		known = append(known, "rounds", "wins", "total", "best", "mean")
	}
	return slices.DeleteFunc(assignment.Placeholders(a, line), func(name string) bool { return !slices.Contains(known, name) })
}

func (w *writer) of(moments ...moment) (samples []sample) {
	for _, when := range moments {
		samples = append(samples, w.samples[when]...)
	}
	return samples
}

// set adds a line, unless it is empty and need not be there.
func (w *writer) set(line game.Line, t template) {
	w.a.Text[line] = t.String()
	if len(t) == 0 && slices.Contains([]game.Line{game.Welcome, game.Greeting, game.Start, game.SayLost, game.Goodbye}, line) {
		delete(w.a.Text, line)
	}
}

// explain finds the template that gives every one of the samples.
func explain(samples []sample, placeholders []string) (t template, explained bool) {
	t = shared(samples, placeholders, fromStart)
	return t, !slices.ContainsFunc(samples, func(s sample) bool { return t.fill(s) != s.text })
}

// write sets a line from its samples. If no one template gives them all, it takes the commonest kind, and says so.
func (w *writer) write(line game.Line, samples []sample) template {
	t, explained := explain(samples, w.placeholders(line))
	if !explained {
		t = w.approximate(line, samples)
	}
	w.set(line, t)
	return t
}

func (w *writer) approximate(line game.Line, samples []sample) template {
	kinds := map[string][]sample{}
	for _, s := range samples {
		kind := regexp.MustCompile(`\d+|`+cmp.Or(s.values.Name, `\d`)).ReplaceAllString(s.text, "#")
		kinds[kind] = append(kinds[kind], s)
	}
	order := slices.SortedFunc(maps.Keys(kinds), func(a, b string) int {
		return cmp.Or(len(kinds[b])-len(kinds[a]), strings.Compare(a, b))
	})
	commonest := kinds[order[0]]
	t, explained := explain(commonest, w.placeholders(line))
	if !explained {
		t, _ = explain(commonest[:1], nil)
	}
	if other := slices.IndexFunc(samples, func(s sample) bool { return t.fill(s) != s.text }); other >= 0 {
		w.hasRareText = true
		w.note("%s does not say all that the program prints there, and no placeholder explains the rest.\nOnce it printed %s.",
			line, assignment.Quote(usertext.Cut(samples[other].text, 300)))
	}
	return t
}

// refusals are the responses to a guess outside the range, if it was not simply answered.
func (w *writer) refusals(when moment) []sample {
	return w.unlessAnswered(when, outsideFirst, outsideLater)
}

// complaints are the responses to a word, if it was not taken for a number.
func (w *writer) complaints(when moment) []sample {
	return w.unlessAnswered(when, wordFirst, wordLater)
}

// unlessAnswered returns a moment's responses, unless input of that kind, on that side of the range, ever got an ordinary hint.
func (w *writer) unlessAnswered(when moment, kind ...moment) []sample {
	isAnswered := map[bool]bool{}
	for _, s := range w.of(kind...) {
		isAnswered[s.isAbove] = isAnswered[s.isAbove] || w.isUsualReply(s.words)
	}
	return slices.DeleteFunc(slices.Clone(w.samples[when]), func(s sample) bool { return isAnswered[s.isAbove] })
}

// roundStarts are the responses that end in a round's first prompt.
func (w *writer) roundStarts() []sample {
	if questions := w.a.Questions(); len(questions) > 0 {
		return w.after[questions[len(questions)-1]]
	}
	return w.roundOpenings()
}

// roundOpenings are the responses that have a round's first words, with as little before them as can be.
func (w *writer) roundOpenings() []sample {
	if _, isRepeated := w.saidOnlyOnce(); isRepeated {
		return w.samples[afterYes]
	}
	return w.firstOpenings()
}

// firstOpenings are the responses that have the first round's first words.
func (w *writer) firstOpenings() []sample {
	if w.a.Has(game.AskName) {
		return w.after[game.AskName]
	}
	return w.samples[opening]
}

// saidOnlyOnce is what comes before the first round and no other. isRepeated is false unless the rest opens later rounds too.
func (w *writer) saidOnlyOnce() (once []sample, isRepeated bool) {
	later, _ := explain(w.samples[afterYes], []string{"name"})
	if len(later) == 0 {
		return nil, false
	}
	return withoutEnding(w.firstOpenings(), later)
}

func (w *writer) writeGuessPrompts() {
	w.dropRefusalsWithOwnPrompt()
	later := slices.Concat(w.of(tooLow, tooHigh), w.complaints(wordLater), w.refusals(outsideLater))
	w.prompt = ending(later, w.placeholders(game.AskGuess))
	repeated := slices.Concat(w.complaints(wordFirst), w.refusals(outsideFirst))
	first := slices.Concat(w.roundStarts(), repeated)
	// A blank line that the first prompt lacks belongs to the replies.
	if _, fits := withoutEnding(first, w.prompt); !fits && slices.Index(w.prompt, "\n") == 0 {
		w.prompt = w.prompt[1:]
	}
	w.firstPrompt = ending(first, w.placeholders(game.AskFirstGuess))
	if len(repeated) > 0 && len(w.complaints(wordLater)) > 0 { // a blank line that ends the complaint later on does so here too
		complaint, _ := withoutEnding(w.complaints(wordLater), w.prompt)
		if strings.HasSuffix(complaint[0].text, "\n\n") && slices.Index(w.firstPrompt, "\n") == 0 {
			w.firstPrompt = w.firstPrompt[1:]
		}
	}
	_, fits := withoutEnding(first, w.prompt)
	if len(repeated) == 0 {
		w.firstPrompt = w.firstPrompt.lastLine()
	}
	isSame := fits && (len(repeated) == 0 && len(w.prompt) > 0 || w.firstPrompt.fill(first[0]) == w.prompt.fill(first[0]))
	w.set(game.AskGuess, w.prompt)
	if isSame && !slices.Contains(w.prompt, "{guess}") {
		w.firstPrompt = w.prompt
		delete(w.a.Text, game.AskFirstGuess)
	} else {
		w.set(game.AskFirstGuess, w.firstPrompt)
	}
}

// dropRefusalsWithOwnPrompt is for a program that asks again in other words, which a file cannot say.
func (w *writer) dropRefusalsWithOwnPrompt() {
	usual := ending(w.of(tooLow, tooHigh), w.placeholders(game.AskGuess)).lastLine()
	if replies, _ := withoutEnding(w.of(tooLow, tooHigh), usual); len(usual) == 0 || !strings.HasSuffix(replies[0].text, "\n") {
		return
	}
	for _, kind := range []struct {
		line         game.Line
		first, later moment
	}{{game.BadAnswer, wordFirst, wordLater}, {game.OutOfRange, outsideFirst, outsideLater}} {
		refusals := w.unlessAnswered(kind.later, kind.first, kind.later)
		if _, fits := withoutEnding(refusals, usual); !fits {
			w.note("%s is left out, because the program does not repeat its prompt after it. It printed %s.",
				kind.line, assignment.Quote(usertext.Cut(refusals[0].text, 300)))
			delete(w.samples, kind.first)
			delete(w.samples, kind.later)
		}
	}
}

func (w *writer) writeReplies() {
	for _, side := range []struct {
		when       moment
		far, close game.Line
	}{{tooLow, game.SayTooLow, game.SayCloseLow}, {tooHigh, game.SayTooHigh, game.SayCloseHigh}} {
		replies, _ := withoutEnding(w.samples[side.when], w.prompt)
		if far := farWords(replies); w.a.Close > 0 {
			w.write(side.close, slices.DeleteFunc(slices.Clone(replies), func(s sample) bool { return s.words == far }))
			replies = slices.DeleteFunc(replies, func(s sample) bool { return s.words != far })
		}
		w.write(side.far, replies)
	}
}

func (w *writer) writeRefusals() {
	beforePrompt := func(first, later []sample) []sample {
		first, _ = withoutEnding(first, w.firstPrompt)
		later, _ = withoutEnding(later, w.prompt)
		return slices.Concat(first, later)
	}
	outside := beforePrompt(w.refusals(outsideFirst), w.refusals(outsideLater))
	for i, s := range outside {
		outside[i].values.Guess, _ = strconv.ParseInt(s.typed, 10, 64)
	}
	below := slices.DeleteFunc(slices.Clone(outside), func(s sample) bool { return s.isAbove })
	above := slices.DeleteFunc(slices.Clone(outside), func(s sample) bool { return !s.isAbove })
	if _, areAlike := explain(outside, w.placeholders(game.OutOfRange)); areAlike && len(below) > 0 && len(above) > 0 {
		w.writeRefusal(game.OutOfRange, outside)
	} else {
		w.writeRefusal(game.BelowRange, below)
		w.writeRefusal(game.AboveRange, above)
	}
	w.writeRefusal(game.BadAnswer, beforePrompt(w.complaints(wordFirst), w.complaints(wordLater)))
}

func (w *writer) writeRefusal(line game.Line, samples []sample) {
	if len(samples) == 0 {
		return
	}
	if t, explained := explain(samples, w.placeholders(line)); explained {
		w.set(line, t)
		return
	}
	w.note("%s is left out, because what the program prints there varies. For %s it was %s.",
		line, samples[0].typed, assignment.Quote(usertext.Cut(samples[0].text, 300)))
}

// writeBadSetting gives one line for impossible settings and for words, as a file must.
func (w *writer) writeBadSetting() {
	if impossible := w.askedAgain(impossibleSetting); len(impossible) > 0 {
		w.writeRefusal(game.BadSetting, append(impossible, w.askedAgain(wordForSetting)...))
	}
}

// askedAgain lists what the program printed before it repeated a set-up question.
func (w *writer) askedAgain(when moment) (refusals []sample) {
	for _, s := range w.samples[when] {
		if refusal, isAskedAgain := strings.CutSuffix(s.text, s.values.Fill(w.a.Text[s.question])); isAskedAgain {
			s.text = refusal
			refusals = append(refusals, s)
		}
	}
	return refusals
}

// writeOpening writes all the lines that come before a round's first prompt.
func (w *writer) writeOpening() {
	questions := w.a.Questions()
	for i := 1; i < len(questions); i++ {
		w.write(questions[i], w.after[questions[i-1]])
	}
	starts, _ := withoutEnding(w.roundStarts(), w.firstPrompt)
	w.write(game.Start, starts)
	if len(questions) > 0 {
		w.write(questions[0], w.roundOpenings())
	}
	once, isRepeated := w.saidOnlyOnce()
	whole, _ := explain(w.samples[opening], nil)
	switch {
	case w.a.Has(game.AskName):
		whole = w.write(game.Welcome, w.samples[opening])
		w.split(whole, whole.lastLine(), game.AskName)
		if isRepeated {
			w.a.Text[game.Greeting] = "" // for now, so that it may use {name}
			w.write(game.Greeting, once)
		}
	case isRepeated:
		w.write(game.Welcome, once)
	case len(questions) > 0 && len(w.samples[wordInSetUp]) > 0:
		w.split(whole, ending(slices.Concat(w.samples[opening], w.repeatedQuestions()), nil), questions[0])
	case len(questions) > 0:
		w.split(whole, whole.lastLine(), questions[0])
	}
}

// repeatedQuestions are the responses to a word at the first question, less the complaint if that is known.
func (w *writer) repeatedQuestions() (samples []sample) {
	for _, s := range w.samples[wordInSetUp] {
		s.text = strings.TrimPrefix(s.text, s.values.Fill(w.a.Text[game.BadAnswer]))
		samples = append(samples, s)
	}
	return samples
}

// split makes the end of the program's first words a question, and the rest its welcome.
func (w *writer) split(whole, end template, question game.Line) {
	if len(end) == 0 {
		end = whole.lastLine()
	}
	w.set(game.Welcome, whole[:len(whole)-len(end)])
	w.set(question, end)
}

// nameSettings puts placeholders for the fixed range and limit where they are plainly meant, so that editing a setting is enough.
func (w *writer) nameSettings() {
	smallest, largest, limit := fmt.Sprint(w.a.Range.Min), fmt.Sprint(w.a.Range.Max), fmt.Sprint(w.a.Tries)
	for line, text := range w.a.Text {
		found := number.FindAllString(text, -1)
		isRange := w.a.HasFixedRange() && slices.Contains(found, smallest) && slices.Contains(found, largest)
		names := map[string]string{}
		if w.a.Tries > 0 {
			names[limit] = "{tries}"
		}
		if isRange && len(found) <= 3 {
			names[smallest], names[largest] = "{min}", "{max}"
		}
		if isRange && len(found) == 3 && (limit == smallest || limit == largest) {
			continue // two settings have the same number, so neither can be placed
		}
		w.a.Text[line] = number.ReplaceAllStringFunc(text, func(digits string) string { return cmp.Or(names[digits], digits) })
	}
}
