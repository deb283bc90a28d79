package check

import (
	"slices"
	"strings"

	"example.com/guessh/internal/assignment/rubric"
)

// A pair is a line that is due and the line printed for it. Either may be missing.
type pair struct {
	want    *pattern
	got     string
	matches bool
	values  []string // what stands for each placeholder, if the line matches
}

// align pairs the lines that match. Between those, it pairs the lines that are most alike.
func align(want []pattern, got []string, spacing rubric.Spacing) (pairs []pair) {
	match := func(w, g int) ([]string, bool) {
		return want[w].match(tidy(spacing, want[w].text), tidy(spacing, got[g]))
	}
	oneIfMatch := func(w, g int) float64 {
		if _, matches := match(w, g); matches {
			return 1
		}
		return 0
	}
	var next link // the first lines that have no pair yet
	for _, l := range bestLinks(len(want), len(got), oneIfMatch) {
		values, _ := match(l.want, l.got)
		pairs = append(pairs, pairByLikeness(want[next.want:l.want], got[next.got:l.got])...)
		pairs = append(pairs, pair{want: &want[l.want], got: got[l.got], matches: true, values: values})
		next = link{l.want + 1, l.got + 1}
	}
	return append(pairs, pairByLikeness(want[next.want:], got[next.got:])...)
}

func pairByLikeness(want []pattern, got []string) (pairs []pair) {
	const mostLines = 40 // of a flood
	got = slices.Clone(got[:min(len(got), mostLines)])
	worth := func(w, g int) float64 {
		arePrompts := !strings.HasSuffix(want[w].text, "\n") && !strings.HasSuffix(got[g], "\n")
		if arePrompts {
			return 2
		}
		return 1 + likeness(want[w].filled(), got[g])
	}
	for w := range want {
		pairs = append(pairs, pair{want: &want[w]})
	}
	for _, l := range slices.Backward(bestLinks(len(want), len(got), worth)) {
		pairs[l.want].got = got[l.got]
		got = slices.Delete(got, l.got, l.got+1)
	}
	for _, extra := range got {
		pairs = append(pairs, pair{got: extra})
	}
	return pairs
}

// A link has the places of a line that is due and of a line that was printed.
type link struct{ want, got int }

// bestLinks returns the links that are worth most together, of those that keep the order of the lines.
func bestLinks(wants, gots int, worth func(w, g int) float64) (links []link) {
	best := make([][]float64, wants+1) // from each two places on
	for w := wants; w >= 0; w-- {
		best[w] = make([]float64, gots+1)
		for g := gots - 1; g >= 0 && w < wants; g-- {
			best[w][g] = max(best[w+1][g], best[w][g+1], best[w+1][g+1]+worth(w, g))
		}
	}
	for w, g := 0, 0; w < wants && g < gots; {
		switch gain := worth(w, g); {
		case gain > 0 && best[w+1][g+1]+gain == best[w][g]:
			links = append(links, link{w, g})
			w, g = w+1, g+1
		case best[w+1][g] >= best[w][g+1]:
			w++
		default:
			g++
		}
	}
	return links
}

// likeness is the share of letter pairs that two lines have in common.
func likeness(a, b string) float64 {
	a, b = strings.ToLower(a), strings.ToLower(b)
	shared := 0
	for i := range len(a) - 1 {
		if strings.Contains(b, a[i:i+2]) {
			shared++
		}
	}
	return float64(shared) / float64(len(a)+len(b))
}
