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

// align pairs the lines that match, keeping their order. Between those, it pairs the lines that are most alike.
func align(want []pattern, got []string, spacing rubric.Spacing) (pairs []pair) {
	match := func(w, g int) ([]string, bool) {
		return want[w].match(tidy(spacing, want[w].text), tidy(spacing, got[g]))
	}
	common := make([][]int, len(want)+1) // how many lines match from here on
	for w := len(want); w >= 0; w-- {
		common[w] = make([]int, len(got)+1)
		for g := len(got) - 1; g >= 0 && w < len(want); g-- {
			common[w][g] = max(common[w+1][g], common[w][g+1])
			if _, matches := match(w, g); matches {
				common[w][g] = common[w+1][g+1] + 1
			}
		}
	}
	w, g, gapWant, gapGot := 0, 0, 0, 0
	for w < len(want) && g < len(got) {
		if values, matches := match(w, g); matches {
			pairs = append(pairs, pairGap(want[gapWant:w], got[gapGot:g])...)
			pairs = append(pairs, pair{want: &want[w], got: got[g], matches: true, values: values})
			w, g = w+1, g+1
			gapWant, gapGot = w, g
		} else if common[w+1][g] >= common[w][g+1] {
			w++
		} else {
			g++
		}
	}
	return append(pairs, pairGap(want[gapWant:], got[gapGot:])...)
}

func pairGap(want []pattern, got []string) (pairs []pair) {
	const mostLines = 40 // of a flood
	got = slices.Clone(got[:min(len(got), mostLines)])
	for w := range want {
		pairs = append(pairs, pair{want: &want[w]})
	}
	for range min(len(want), len(got)) {
		bestPair, bestGot, best := 0, 0, -1.0
		for p := range pairs {
			for g := 0; g < len(got) && pairs[p].got == ""; g++ {
				if likeness := likeness(pairs[p].want.filled(), got[g]); likeness > best {
					bestPair, bestGot, best = p, g, likeness
				}
			}
		}
		pairs[bestPair].got = got[bestGot]
		got = slices.Delete(got, bestGot, bestGot+1)
	}
	for _, extra := range got {
		pairs = append(pairs, pair{got: extra})
	}
	return pairs
}

// likeness is the share of letter pairs that two lines have in common.
func likeness(a, b string) float64 {
	shared := 0
	for i := range len(a) - 1 {
		if strings.Contains(b, a[i:i+2]) {
			shared++
		}
	}
	return float64(shared) / float64(len(a)+len(b))
}
