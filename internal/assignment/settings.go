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

// textKeys lists the keys of [text], in the order of play.
var textKeys = slices.DeleteFunc(game.Lines(), func(line game.Line) bool { return line == game.AskReply })

// knownKeys lists the keys of each table, by its prefix.
var knownKeys = func() map[string][]string {
	keys := map[string][]string{
		"":         {"title", "min", "max", "tries", "close", "order", "yes", "no", "text", "marking"},
		"marking.": {"spacing", "extra_lines", "points", "by_hand"},
	}
	for _, line := range textKeys {
		keys["text."] = append(keys["text."], string(line))
	}
	for _, name := range rubric.Names() {
		keys["marking.points."] = append(keys["marking.points."], string(name))
	}
	return keys
}()

func (d *document) refuseUnknownKeys(t table) {
	for _, key := range d.keys(t) {
		if slices.Contains(knownKeys[t.prefix], key) {
			continue
		}
		message := usertext.Unknown("key", key, knownKeys[t.prefix])
		if usertext.Nearest(key, knownKeys[t.prefix]) == "" {
			message += "; the keys here are " + strings.Join(knownKeys[t.prefix], ", ")
		}
		for _, prefix := range []string{"marking.points.", "marking.", "text.", ""} {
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
	return "under [" + strings.TrimSuffix(prefix, ".") + "]"
}

// settings reads each key by itself. validate then looks at them together.
func (d *document) settings(name string) *File {
	d.refuseUnknownKeys(d.root)
	a := &game.Assignment{Name: name, Text: d.lineTexts(), Order: d.order()}
	title, _ := d.text(d.root, "title")
	title, err := usertext.CleanText("title", title, maxTitle)
	if err != nil {
		d.fail("title", "%v; write one short line", err)
	}
	a.Title, a.Range = cmp.Or(title, name), d.span(a)
	tries, _ := d.number(d.root, "tries", game.Span{Min: 1, Max: 1_000_000})
	percent, _ := d.number(d.root, "close", game.Span{Min: 1, Max: 100})
	a.Tries, a.Close = int(tries), int(percent)
	a.Yes, a.No = d.answer("yes"), d.answer("no")
	return &File{Assignment: a, Marking: d.marking(), ByHand: d.byHand(d.table(d.root, "marking"))}
}

func (d *document) lineTexts() game.Text {
	t, text := d.table(d.root, "text"), game.Text{}
	d.refuseUnknownKeys(t)
	for _, line := range textKeys {
		if value, given := d.text(t, string(line)); given {
			text[line] = value
		}
	}
	return text
}

// span gives an end that is asked a value too, for watch and classes, where nobody is asked.
func (d *document) span(a *game.Assignment) game.Span {
	span, everything := game.Span{Min: 1, Max: 100}, game.Span{Min: math.MinInt64, Max: math.MaxInt64}
	smallest, hasMin := d.number(d.root, "min", everything)
	largest, hasMax := d.number(d.root, "max", everything)
	if hasMin {
		span.Min = smallest
	}
	if hasMax {
		span.Max = largest
	}
	switch {
	case span.Min <= span.Max:
	case a.Has(game.AskMax) && !hasMax:
		span.Max = min(span.Min, math.MaxInt64-99) + 99
	case a.Has(game.AskMin) && !hasMin:
		span.Min = max(span.Max, math.MinInt64+99) - 99
	case hasMax:
		d.fail("max", "max, %d, is below min, %d; raise it, or lower min", span.Max, span.Min)
	default:
		d.fail("min", "min, %d, is above max, which is 100 unless you set it", span.Min)
	}
	return span
}

func (d *document) order() (order []game.Line) {
	const mustBe = `a list of "min", "max" and "tries", each at most once, as in order = ["max", "min"]`
	words, _ := get[[]any](d, d.root, "order", mustBe)
	for _, word := range words {
		question := game.Line(fmt.Sprint("ask_", word))
		if question.About() == "" || slices.Contains(order, question) {
			d.fail("order", "order must be %s", mustBe)
		}
		order = append(order, question)
	}
	return order
}

func (d *document) answer(key string) string {
	word, given := d.text(d.root, key)
	if given && !IsAnswer(word) {
		d.fail(key, "%s must be one short word, as a player types it", key)
	}
	return word
}

// IsAnswer reports whether a word can be the yes or the no of an assignment.
func IsAnswer(word string) bool {
	isUnseen := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }
	return word != "" && len(word) <= 64 && !strings.ContainsFunc(word, isUnseen)
}

func (d *document) marking() (m rubric.Marking) {
	t := d.table(d.root, "marking")
	d.refuseUnknownKeys(t)
	spacing, given := d.text(t, "spacing")
	m.Spacing = rubric.Spacing(spacing)
	if given && !slices.Contains([]rubric.Spacing{rubric.ExactSpacing, rubric.ForgiveEnds, rubric.AnySpacing}, m.Spacing) {
		d.fail("marking.spacing", `spacing must be "exact", "ends" or "any"`)
	}
	m.ExtraLines, _ = get[bool](d, t, "extra_lines", "true or false, with no quotes")
	points := d.table(t, "points")
	d.refuseUnknownKeys(points)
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
