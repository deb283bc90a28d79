package gradebook

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/usertext"
)

// people is a set of places in Book.People, in order.
type people []int

// An index finds people by whatever could stand for them in a file's name.
type index struct {
	// These keys keep their words apart, so that lab_1_2 is not the id 12.
	ownIDs, ids, logins map[string]people
	// These keys run their words together, as Canvas writes Ona Birch: birchona.
	names, groups map[string]people
}

func newIndex(all []Person) index {
	x := index{
		ownIDs: map[string]people{}, ids: map[string]people{}, logins: map[string]people{},
		names: map[string]people{}, groups: map[string]people{},
	}
	for i, p := range all {
		add := func(to map[string]people, key string) {
			if known := to[key]; key != "" && (len(known) == 0 || known[len(known)-1] != i) {
				to[key] = append(known, i)
			}
		}
		add(x.ownIDs, spaced(p.ID))
		for _, id := range append(p.otherIDs, p.ID) {
			add(x.ids, spaced(id))
		}
		for _, login := range p.logins {
			beforeAt, _, _ := strings.Cut(login, "@")
			add(x.logins, spaced(login))
			add(x.logins, spaced(beforeAt))
		}
		parts := words(p.Name)
		for first := range min(len(parts), longestMatch) { // the family name first, or last
			add(x.names, strings.Join(slices.Concat(parts[first:], parts[:first]), ""))
		}
		add(x.groups, squash(p.group))
	}
	return x
}

// longestMatch is the most words in a name or an address.
const longestMatch = 12

// A mention is a run of words that stands for somebody.
type mention struct {
	from, to int
	length   int
	people   people
}

// mentions finds the ids, logins and names that are made of whole words. Of two that overlap, only the longer counts.
func (x index) mentions(words []string) (counted []mention) {
	var all []mention
	for from := range words {
		for to := from + 1; to <= min(len(words), from+longestMatch); to++ {
			apart, together := strings.Join(words[from:to], " "), strings.Join(words[from:to], "")
			if found := union(x.ids[apart], x.logins[apart], x.names[together]); len(found) > 0 {
				all = append(all, mention{from: from, to: to, length: len(together), people: found})
			}
		}
	}
	for _, m := range all {
		outdoes := func(other mention) bool { return other.length > m.length && other.from < m.to && m.from < other.to }
		if !slices.ContainsFunc(all, outdoes) {
			counted = append(counted, m)
		}
	}
	return counted
}

func union(sets ...people) people {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(sets...))))
}

// words splits text into runs of letters and digits, with no case, Latin accents or leading zeros.
func words(text string) []string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case 0x300 <= r && r <= 0x36f:
			return -1
		case unicode.In(r, unicode.L, unicode.N, unicode.M):
			return r
		default:
			return ' '
		}
	}, norm.NFD.String(usertext.NameKey(text)))
	found := strings.Fields(plain)
	for i, word := range found {
		found[i] = sheet.WithoutLeadingZeros(word)
	}
	return found
}

func spaced(text string) string { return strings.Join(words(text), " ") }

func squash(text string) string { return strings.Join(words(text), "") }
