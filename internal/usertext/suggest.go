package usertext

import (
	"fmt"
	"math"
	"strings"
)

// Unknown names a word that is not one of known, and the nearest if that is near.
func Unknown(kind, word string, known []string) string {
	word = Cut(word, 32)
	message := fmt.Sprintf("unknown %s %q", kind, word)
	if nearest := Nearest(word, known); nearest != "" {
		message += fmt.Sprintf("; the nearest is %q", nearest)
	}
	return message
}

// Nearest returns the known word that a slip or two turn into word, or that word begins. It may be "".
func Nearest(word string, known []string) (nearest string) {
	word = strings.TrimLeft(strings.ToLower(word), "-")
	fewest := math.MaxInt
	for _, candidate := range known {
		bare := strings.TrimLeft(candidate, "-")
		edits := editDistance(word, bare)
		near := edits <= (len(bare)+4)/3 && edits < len(bare) || len(word) >= 3 && strings.HasPrefix(bare, word)
		if near && edits < fewest {
			nearest, fewest = candidate, edits
		}
	}
	return nearest
}

// editDistance counts the letters to drop from a and add from b to turn one into the other.
func editDistance(a, b string) int {
	shared := make([]int, len(b)+1) // longest common subsequence with each prefix of b
	for i := range len(a) {
		diagonal := 0
		for j := range len(b) {
			above := shared[j+1]
			if a[i] == b[j] {
				shared[j+1] = diagonal + 1
			} else {
				shared[j+1] = max(above, shared[j])
			}
			diagonal = above
		}
	}
	return len(a) + len(b) - 2*shared[len(b)]
}
