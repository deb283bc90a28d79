package check

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// A slot is a placeholder in a line that is expected.
type slot struct {
	name     string // without its braces
	value    string // what it stands for
	shown    string // the same, unless that is a secret which was not found
	expected autoplay.Expected
}

// holds reports whether text is right for the slot. The secret of a lost round may not be known exactly.
func (s slot) holds(text string) bool {
	if s.name == "name" {
		return autoplay.WithoutSpaces(text) == autoplay.WithoutSpaces(s.value)
	}
	text = strings.ReplaceAll(text, ",", "")
	n, err := strconv.ParseInt(text, 10, 64)
	v, secrets := s.expected.Values, s.expected.Tolerated
	switch {
	case s.name == "mean": // languages round a half differently
		mean, err := strconv.ParseFloat(text, 64)
		return err == nil && len(text) == len(s.value) && math.Abs(mean-float64(v.Guesses)/float64(v.Rounds)) < 0.05001
	case err != nil:
	case s.name == "secret":
		return secrets.Contains(n)
	case s.name == "distance":
		return n >= 0 && (secrets.Contains(v.Guess-n) || secrets.Contains(v.Guess+n))
	case s.name == "low": // a program may keep a wrong guess as an end
		return n == v.Possible.Min || n == v.Possible.Min-1 && n >= v.Range.Min
	case s.name == "high":
		return n == v.Possible.Max || n == v.Possible.Max+1 && n <= v.Range.Max
	}
	return text == s.value
}

// A pattern is one line of the screen that is expected. Each rune from firstSlot up stands for a slot.
type pattern struct {
	text     string
	expected autoplay.Expected // that it ends with; Uncertain if any of the line is not sure
	slots    []slot            // of the whole response
}

const firstSlot = 0x100000 // a plane for private use

// patternsOf lays out what is expected as lines, each with its line end.
func patternsOf(a *game.Assignment, lines []autoplay.Expected) (patterns []pattern) {
	var slots []slot
	open := false
	for _, expected := range lines {
		expected.Values = *expected.WithSecret()
		var marked string
		for _, p := range game.Split(a.Text[expected.Line]) {
			if p.Words != "" || p.Placeholder == "level" { // these are words, like the rest
				marked += expected.Values.Fill(p.Text)
			} else if p.Placeholder != "" {
				marked += string(rune(firstSlot + len(slots)))
				slots = append(slots, slot{p.Placeholder, expected.Values.Fill(p.Text), expected.Shown(p), expected})
			} else {
				marked += p.Text
			}
		}
		for line := range strings.Lines(marked) {
			if !open {
				patterns = append(patterns, pattern{})
			}
			last := &patterns[len(patterns)-1]
			wasUnsure := last.expected.Line != "" && !last.expected.IsSure(a)
			last.expected = expected
			last.expected.Uncertain = expected.Uncertain || wasUnsure
			last.text, open = last.text+line, !strings.HasSuffix(line, "\n")
		}
	}
	for i := range patterns {
		patterns[i].slots = slots
	}
	return patterns
}

func (p pattern) slotOf(r rune) (slot, bool) {
	if i := int(r) - firstSlot; i >= 0 && i < len(p.slots) {
		return p.slots[i], true
	}
	return slot{}, false
}

func (p pattern) slotsInLine() (slots []slot) {
	for _, r := range p.text {
		if s, isSlot := p.slotOf(r); isSlot {
			slots = append(slots, s)
		}
	}
	return slots
}

// filled is the line as it should read.
func (p pattern) filled() string { return p.filledLike("") }

// filledLike takes a secret that was not found from the line that was printed, if that has one which fits.
func (p pattern) filledLike(got string) string {
	var line strings.Builder
	for _, r := range p.text {
		s, isSlot := p.slotOf(r)
		switch numbers := autoplay.Numbers(got); {
		case !isSlot:
			line.WriteRune(r)
		case s.shown != s.value && len(numbers) == 1 && s.holds(fmt.Sprint(numbers[0])):
			fmt.Fprint(&line, numbers[0])
		default:
			line.WriteString(s.shown)
		}
	}
	return line.String()
}

// before is the line as it should read, up to the first slot with a name.
func (p pattern) before(name string) string {
	p.text = p.text[:strings.IndexFunc(p.text, func(r rune) bool {
		s, isSlot := p.slotOf(r)
		return isSlot && s.name == name
	})]
	return p.filled()
}

// match reports whether got has the words of want, which is the pattern's text, and returns what stands in each slot.
func (p pattern) match(want, got string) (values []string, matches bool) {
	for want != "" {
		r, size := utf8.DecodeRuneInString(want)
		if s, isSlot := p.slotOf(r); isSlot {
			for _, value := range s.readings(got) {
				if rest, matches := p.match(want[size:], got[len(value):]); matches {
					return append([]string{value}, rest...), true
				}
			}
			return nil, false
		}
		if !strings.HasPrefix(got, want[:size]) {
			return nil, false
		}
		want, got = want[size:], got[size:]
	}
	return nil, got == ""
}

// readings lists each start of got that could be the slot's value, with the right value first.
func (s slot) readings(got string) (readings []string) {
	for _, right := range []string{s.value, autoplay.WithoutSpaces(s.value)} {
		if strings.HasPrefix(got, right) && !slices.Contains(readings, right) {
			readings = append(readings, right)
		}
	}
	if s.name == "name" { // part of the name, or none of it
		for size := range len(s.value) {
			if strings.HasPrefix(got, s.value[:size]) {
				readings = append(readings, s.value[:size])
			}
		}
		return readings
	}
	const longestNumber = 30 // as in 1,000, 7.0 or 1e+06
	for size := 1; size <= min(len(got), longestNumber) && strings.ContainsRune("0123456789+-.,eE", rune(got[size-1])); size++ {
		isDigit := func(i int) bool { return i < len(got) && '0' <= got[i] && got[i] <= '9' }
		if isDigit(size-1) && !isDigit(size) && got[:size] != s.value {
			readings = append(readings, got[:size])
		}
	}
	return readings
}

// tidy takes out of a line the spacing that is forgiven. A line that is then empty does not count.
func tidy(s rubric.Spacing, line string) string {
	switch s {
	case rubric.ExactSpacing:
		return line
	case rubric.AnySpacing:
		return autoplay.WithoutSpaces(line)
	default:
		return strings.TrimRightFunc(line, unicode.IsSpace)
	}
}
