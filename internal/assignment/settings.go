package assignment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/usertext"
)

const maxTitle = 80

// knownKeys lists the keys of each table, by its prefix.
var knownKeys = func() map[string][]string {
	keys := map[string][]string{
		"": {
			"title", "min", "max", "tries", "hint_on_last_try", "close", "order", "yes", "no",
			"guesser", "text", "answers", "level", "marking",
		},
		"answers.": {"too_low", "too_high", "correct"},
		"level.":   {"answer", "min", "max", "tries"},
		"marking.": {"worth", "spacing", "extra_lines", "points", "by_hand"},
	}
	for _, line := range game.Lines() {
		keys["text."] = append(keys["text."], string(line))
	}
	for _, name := range rubric.Names() {
		keys["marking.points."] = append(keys["marking.points."], string(name))
	}
	return keys
}()

func (d *document) refuseUnknownKeys(t table, kind string) {
	for _, key := range d.keys(t) {
		if slices.Contains(knownKeys[kind], key) {
			continue
		}
		message := usertext.Unknown("key", key, knownKeys[kind])
		if usertext.Nearest(key, knownKeys[kind]) == "" {
			message += "; the keys here are " + strings.Join(knownKeys[kind], ", ")
		}
		for _, prefix := range []string{"level.", "marking.points.", "marking.", "text.", ""} {
			if slices.Contains(knownKeys[prefix], key) {
				message = fmt.Sprintf("%s is in the wrong place; move it %s", key, placeOf(prefix))
			}
		}
		d.fail(t.prefix+key, "%s", message)
	}
}

func placeOf(prefix string) string {
	if prefix == "" {
		return "to the top, above [text]"
	}
	if prefix == "level." {
		return "under a [[level]]"
	}
	return "under [" + strings.TrimSuffix(prefix, ".") + "]"
}

// settings reads each key by itself. validate then looks at them together.
func (d *document) settings(name string) *File {
	d.refuseUnknownKeys(d.root, d.root.prefix)
	a := &game.Assignment{Name: name, Text: d.lineTexts(), Order: d.order()}
	title, _ := d.text(d.root, "title")
	title, err := usertext.CleanText("title", title, maxTitle)
	if err != nil {
		d.fail("title", "%v; write one short line", err)
	}
	a.Title = cmp.Or(title, name)
	d.setLimits(a)
	hints, given := get[bool](d, d.root, "hint_on_last_try", "true or false, with no quotes")
	a.NoHintOnLastTry = given && !hints
	percent, _ := d.number(d.root, "close", game.Span{Min: 1, Max: 100})
	a.Close = int(percent)
	a.Yes, a.No = d.answer(d.root, "yes"), d.answer(d.root, "no")
	d.setGuesser(a)
	return &File{Assignment: a, Marking: d.marking(), ByHand: d.byHand(d.table(d.root, "marking"))}
}

func (d *document) lineTexts() game.Text {
	t, text := d.table(d.root, "text"), game.Text{}
	d.refuseUnknownKeys(t, t.prefix)
	for _, line := range game.Lines() {
		if value, given := d.text(t, string(line)); given {
			text[line] = value
		}
	}
	return text
}

func (d *document) order() (order []game.Line) {
	const mustBe = `a list of "min", "max" and "tries", each at most once, as in order = ["max", "min"]`
	words, _ := get[[]any](d, d.root, "order", mustBe)
	for _, word := range words {
		question := game.Line(fmt.Sprint("ask_", word))
		if question.About() == "" || question == game.AskLevel || slices.Contains(order, question) {
			d.fail("order", "order must be %s", mustBe)
		}
		order = append(order, question)
	}
	return order
}

func (d *document) answer(t table, key string) string {
	word, given := d.text(t, key)
	if given && !IsAnswer(word) {
		d.fail(t.prefix+key, "%s must be one short word, as a player types it", key)
	}
	return word
}

func (d *document) setGuesser(a *game.Assignment) {
	guesser, given := d.text(d.root, "guesser")
	if given && guesser != "player" && guesser != "computer" {
		d.fail("guesser", `guesser must be "player" or "computer"`)
	}
	a.ComputerGuesses = guesser == "computer"
	t := d.table(d.root, "answers")
	d.refuseUnknownKeys(t, t.prefix)
	a.Replies = game.ReplyWords{TooLow: d.answer(t, "too_low"), TooHigh: d.answer(t, "too_high"), Correct: d.answer(t, "correct")}
	words := a.ReplyWords()
	switch {
	case t.values != nil && !a.ComputerGuesses:
		d.fail("answers", `[answers] is what a player types to the computer's guess; add guesser = "computer" at the top`)
	case strings.EqualFold(words.TooLow, words.TooHigh), strings.EqualFold(words.Correct, words.TooLow),
		strings.EqualFold(words.Correct, words.TooHigh):
		d.fail("answers", "the answers are %q, %q and %q; give each its own word", words.TooLow, words.TooHigh, words.Correct)
	}
}

// IsAnswer reports whether a word can be the yes or the no of an assignment.
func IsAnswer(word string) bool {
	isUnseen := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }
	return word != "" && len(word) <= 64 && !strings.ContainsFunc(word, isUnseen)
}

func (d *document) marking() (m rubric.Marking) {
	t := d.table(d.root, "marking")
	d.refuseUnknownKeys(t, t.prefix)
	spacing, given := d.text(t, "spacing")
	m.Spacing = rubric.Spacing(spacing)
	if given && !slices.Contains([]rubric.Spacing{rubric.ExactSpacing, rubric.ForgiveEnds, rubric.AnySpacing}, m.Spacing) {
		d.fail("marking.spacing", `spacing must be "exact", "ends" or "any"`)
	}
	m.ExtraLines, _ = get[bool](d, t, "extra_lines", "true or false, with no quotes")
	if _, given := t.values["worth"]; given {
		m.Worth = d.points(t, "worth")
		if m.Worth < rubric.LeastWorth {
			d.fail("marking.worth", "worth must be at least %v, or left out", rubric.LeastWorth)
		}
	}
	points := d.table(t, "points")
	d.refuseUnknownKeys(points, points.prefix)
	m.Points = map[rubric.Name]float64{}
	for _, key := range d.keys(points) {
		m.Points[rubric.Name(key)] = d.points(points, key)
	}
	return m
}

func (d *document) points(t table, key string) float64 {
	const most, mustBe = 1000, "a number of points from 0 to 1000, with no quotes"
	whole, isWhole := t.values[key].(int64)
	points := float64(whole)
	if !isWhole {
		points, _ = get[float64](d, t, key, mustBe)
	}
	if math.IsNaN(points) || points < 0 || points > most {
		d.fail(t.prefix+key, "%s must be %s", key, mustBe)
	}
	return points
}
