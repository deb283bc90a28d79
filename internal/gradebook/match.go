package gradebook

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/guessh/internal/names"
)

// A Claim is whose a submission says it is.
type Claim struct{ Name, ID string }

// Match returns, for each claim, the index of its person, or -1. An id decides
// where both sides have one. A name counts only if it fits one person, whom nobody else claims.
func (b *Book) Match(claims []Claim) []int {
	byID, byName := map[string]int{}, map[string][]int{}
	for i, p := range b.People {
		if p.ID != "" {
			byID[strings.TrimLeft(p.ID, "0")] = i
		}
		for _, key := range p.nameKeys() {
			byName[key] = append(byName[key], i)
		}
	}
	matches, claimants := make([]int, len(claims)), map[int]int{}
	for i, claim := range claims {
		matches[i] = -1
		if person, found := byID[strings.TrimLeft(cmp.Or(claim.ID, claim.Name), "0")]; found {
			matches[i] = person
		} else if people := byName[squash(claim.Name)]; len(people) == 1 && (claim.ID == "" || b.People[people[0]].ID == "") {
			matches[i] = people[0]
		}
		claimants[matches[i]]++
	}
	for i, person := range matches {
		if person >= 0 && claimants[person] > 1 && (claims[i].ID == "" || b.People[person].ID == "") {
			matches[i] = -1
		}
	}
	return matches
}

// nameKeys lists the ways in which a folder or file could be named after the person.
func (p Person) nameKeys() []string {
	keys, words := []string{}, strings.Fields(strings.ReplaceAll(p.Name, ",", " "))
	for i := range words { // the family name first, or last
		keys = append(keys, squash(strings.Join(slices.Concat(words[i:], words[:i]), "")))
	}
	for _, login := range p.logins {
		keys = append(keys, squash(login))
	}
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return key == "" })
}

// squash keeps only letters and digits, with no case and no Latin accents.
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M) && (r < 0x300 || r > 0x36f) {
			return r
		}
		return -1
	}, norm.NFD.String(names.Key(name)))
}
