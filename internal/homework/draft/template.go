package draft

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/guessh/game"
)

// A sample is some text that the program printed, and what the placeholders stood for then.
type sample struct {
	text   string
	values game.Values

	typed    string    // a bad answer
	words    string    // the same for replies that differ only in their numbers
	distance uint64    // of a wrong guess from the secret; 0 if not known
	isAbove  bool      // set for a last try above the secret, or a guess above the range
	question game.Line // that got an impossible setting
	secrets  game.Span // what a lost round's secret can be
}

// A template is a line of the assignment, one placeholder or character at a time.
type template []string

func (t template) String() string { return strings.Join(t, "") }

func (t template) fill(s sample) string { return s.values.Fill(t.String()) }

func literal(character string) string {
	if character == "{" || character == "}" {
		return character + character
	}
	return character
}

// A direction is the end of the samples that is being read from.
type direction bool

const fromStart, fromEnd direction = false, true

func (d direction) cut(text, piece string) (rest string, found bool) {
	if d == fromEnd {
		return strings.CutSuffix(text, piece)
	}
	return strings.CutPrefix(text, piece)
}

func (d direction) nextCharacter(text string) string {
	if d == fromEnd {
		_, size := utf8.DecodeLastRuneInString(text)
		return text[len(text)-size:]
	}
	_, size := utf8.DecodeRuneInString(text)
	return text[:size]
}

// shared returns the longest template with which all the samples start, or end. Only
// a placeholder whose value varies is used: one that does not could as well be plain text.
func shared(samples []sample, placeholders []string, d direction) template {
	if len(samples) == 0 {
		return nil
	}
	search := templateSearch{direction: d, values: map[string][]string{}}
	texts := make([]string, len(samples))
	for i, s := range samples {
		texts[i] = s.text
	}
	for _, name := range placeholders {
		placeholder := "{" + name + "}"
		var values []string
		for _, s := range samples {
			values = append(values, s.values.Fill(placeholder))
		}
		if slices.ContainsFunc(values, func(value string) bool { return value != values[0] }) {
			search.placeholders, search.values[placeholder] = append(search.placeholders, placeholder), values
		}
	}
	t, _ := search.longest(texts)
	if d == fromEnd {
		slices.Reverse(t)
	}
	return t
}

type templateSearch struct {
	direction
	placeholders []string
	values       map[string][]string
	steps        int
}

// longest finds the longest template that all the texts share, and how many bytes of the first are left over.
func (s *templateSearch) longest(texts []string) (t template, left int) {
	const mostSteps = 100_000 // of backtracking, which only lines of placeholders alone can need
	for {
		var best template
		left = len(texts[0])
		for _, placeholder := range s.placeholders {
			rests, found := s.cutAll(texts, func(i int) string { return s.values[placeholder][i] })
			if found && s.steps < mostSteps {
				s.steps++
				if rest, leftOver := s.longest(rests); best == nil || leftOver < left {
					best, left = append(template{placeholder}, rest...), leftOver
				}
			}
		}
		if best != nil {
			return append(t, best...), left
		}
		character := s.nextCharacter(texts[0])
		rests, found := s.cutAll(texts, func(int) string { return character })
		if !found || character == "" {
			return t, left
		}
		t, texts = append(t, literal(character)), rests
	}
}

func (s *templateSearch) cutAll(texts []string, piece func(int) string) ([]string, bool) {
	var rests []string
	for i, text := range texts {
		rest, found := s.cut(text, piece(i))
		if !found {
			return nil, false
		}
		rests = append(rests, rest)
	}
	return rests, true
}

// withoutEnding takes a template off the end of each sample that has it there, and reports whether all did.
func withoutEnding(samples []sample, t template) (rests []sample, all bool) {
	all = true
	for _, s := range samples {
		rest, found := strings.CutSuffix(s.text, t.fill(s))
		s.text, all = rest, all && found
		rests = append(rests, s)
	}
	return rests, all
}

// ending is the text with which all the samples end. It leaves out the end of a line
// that they merely happen to share, such as a full stop.
func ending(samples []sample, placeholders []string) template {
	t := shared(samples, placeholders, fromEnd)
	rests, _ := withoutEnding(samples, t)
	if slices.ContainsFunc(rests, func(s sample) bool {
		return s.text == "" || strings.HasSuffix(s.text, "\n") && slices.Index(t, "\n") != 0
	}) {
		return t
	}
	return t[slices.Index(t, "\n")+1:]
}

// lastLine is the template's last line, with any blank lines before it.
func (t template) lastLine() template {
	start := len(t)
	for start > 0 && strings.TrimSpace(t[start-1]) == "" {
		start--
	}
	for start > 0 && t[start-1] != "\n" {
		start--
	}
	for start > 1 && t[start-2] == "\n" {
		start--
	}
	return t[start:]
}
