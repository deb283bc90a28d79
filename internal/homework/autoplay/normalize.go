package autoplay

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// The names that are typed. No assignment is likely to have them in its text.
const (
	usualName = "Quillon"
	// unknownName stands in the lines that are expected of a program which never asks for one.
	unknownName = "(the name)"
	// OtherName is a second name of one word.
	OtherName = "Ysolde"
	// FullName shows whether a program reads a whole line.
	FullName = "Ysolde Varga"
)

// Normalized text is text without what varies between games or between programs:
// numbers, names, spacing, letter case and punctuation. Its lines are apart by "\n".
type normalized string

func normalize(text string) normalized {
	if strings.Contains(text, "\x1b") {
		text = ansi.Strip(text)
	}
	text = strings.ToLower(text)
	for _, name := range [...]string{"quillon", "ysolde", "varga"} {
		text = strings.ReplaceAll(text, name, "")
	}
	var kept []byte
	suffix := 0 // how many letters after a digit are dropped, as in 1st or 2nd
	for _, r := range text {
		switch {
		case r == '\n' && len(kept) > 0 && kept[len(kept)-1] != '\n':
			kept, suffix = append(kept, '\n'), 0
		case unicode.IsDigit(r):
			suffix = 3
		case suffix > 0 && 'a' <= r && r <= 'z':
		case unicode.IsSpace(r) || strings.ContainsRune(`.,!?:;'"-’`, r):
			suffix = 0
		default:
			kept, suffix = utf8.AppendRune(kept, r), 0
		}
		suffix--
	}
	return normalized(bytes.TrimSuffix(kept, []byte("\n")))
}

// Words is text without its numbers, names, spacing, letter case and punctuation.
func Words(text string) string { return string(normalize(text)) }

func (k normalized) lines() (lines []normalized) {
	for line := range strings.SplitSeq(string(k), "\n") {
		if line != "" {
			lines = append(lines, normalized(line))
		}
	}
	return lines
}

func (k normalized) firstLine() normalized {
	first, _, _ := strings.Cut(string(k), "\n")
	return normalized(first)
}

func (k normalized) lastLine() normalized { return k[strings.LastIndex(string(k), "\n")+1:] }

func (k normalized) without(part normalized) normalized {
	return normalized(strings.Replace(string(k), string(part), "", 1))
}

func (k normalized) startsWith(start normalized) bool {
	return start != "" && strings.HasPrefix(string(k), string(start))
}

// isDistinctive is false of a prompt as short as ">", which may serve every question.
func (k normalized) isDistinctive() bool { return len(k) > 3 }

func (k normalized) endsWith(end normalized) bool {
	return end != "" && strings.HasSuffix(string(k), string(end))
}

// endsInLines is like endsWith, but end must start at the start of a line.
func (k normalized) endsInLines(end normalized) bool {
	return end != "" && ("\n" + k).endsWith("\n"+end)
}

// hasLines reports whether part begins one of k's lines. If whole is set, it must also stop at the end of a line.
func (k normalized) hasLines(part normalized, whole bool) bool {
	if whole {
		part += "\n"
	}
	return len(part) > 0 && part != "\n" && strings.Contains("\n"+string(k)+"\n", "\n"+string(part))
}

// beginsLike reports whether two first lines agree for more than half their mean length.
func (k normalized) beginsLike(other normalized) bool {
	a, b, same := k.firstLine(), other.firstLine(), 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return a == b || 4*same > len(a)+len(b)
}

// lastPrintedLine is the last line that is not blank, with its exact spacing and no digits.
func lastPrintedLine(text string) string {
	start := strings.LastIndex(strings.TrimRight(text, " \t\n"), "\n") + 1
	return WithoutNumbers(text[start:])
}

func WithoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

// WithoutNumbers drops digits and minus signs.
func WithoutNumbers(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) || r == '-' {
			return -1
		}
		return r
	}, text)
}

// Numbers lists the whole numbers in text. A dash is a minus sign only where it joins nothing.
func Numbers(text string) (numbers []int64) {
	text = ansi.Strip(text)
	isDigit := func(i int) bool { return i >= 0 && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	for start := 0; start < len(text); start++ {
		if !isDigit(start) {
			continue
		}
		end := start
		for isDigit(end) {
			end++
		}
		joins := start > 1 && (isDigit(start-2) || unicode.IsLetter(rune(text[start-2])) || text[start-2] == '-')
		if start > 0 && text[start-1] == '-' && !joins {
			start--
		}
		// A number that is too large becomes the nearest int64, which is never the right one.
		n, _ := strconv.ParseInt(text[start:end], 10, 64)
		numbers, start = append(numbers, n), end
	}
	return numbers
}
