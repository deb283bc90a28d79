package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/guessh/internal/gradebook/sheet"
)

// A ClaimKind says how much is known about the words of a claim.
type ClaimKind string

const (
	AnyWords    ClaimKind = ""              // as a student named the file, so that any part may be an id, a login or a name
	NameAndID   ClaimKind = "name and id"   // each where a learning system puts it; the id may be empty
	EndsInLogin ClaimKind = "ends in login" // after an assignment's title
)

// A Claim is what the name of a file or folder says about whose work it is.
type Claim struct {
	Kind   ClaimKind `json:"kind,omitempty"`
	Words  string    `json:"words"`
	ID     string    `json:"id,omitempty"`
	System System    `json:"system,omitempty"`
}

// A Match says whose a piece of work is, as places in Book.People, or else why that is not known.
type Match struct {
	People []int
	Doubt  string
	// Contested has the people whom both this work and other work fit.
	Contested []int
}

// Match finds the owners of a class's work. Nobody gets the marks of two pieces. settled has the owners that the teacher has
// named, by the index of the claim, and those stand whatever the claim says.
func (b *Book) Match(claims []Claim, settled map[int][]int) []Match {
	sameIDs := slices.ContainsFunc(claims, func(c Claim) bool { return c.ID != "" && len(b.withIDAndName(c)) > 0 })
	matches := make([]Match, len(claims))
	claimed, isSettled := map[int]int{}, map[int]bool{}
	for i, c := range claims {
		switch {
		case len(settled[i]) > 0:
			matches[i].People = settled[i]
		case c.Kind == AnyWords:
			matches[i] = b.matchWords(c.Words)
		case c.Kind == EndsInLogin:
			matches[i] = b.matchLogin(words(c.Words))
		default:
			matches[i] = b.matchIDAndName(c, sameIDs || c.System == b.system)
		}
		for _, person := range matches[i].People {
			claimed[person]++
			isSettled[person] = isSettled[person] || len(settled[i]) > 0
		}
	}
	for i, m := range matches {
		contested := slices.IndexFunc(m.People, func(person int) bool { return claimed[person] > 1 && !isSettled[person] })
		others := slices.DeleteFunc(slices.Clone(m.People), func(person int) bool { return isSettled[person] })
		switch {
		case len(settled[i]) > 0 || len(m.People) == 0:
		case contested >= 0:
			matches[i] = Match{Doubt: "other work fits " + b.People[m.People[contested]].Label() + " too", Contested: m.People}
		case len(others) == 0:
			matches[i] = Match{Doubt: "you gave other work to " + b.labels(m.People, " and ")}
		default:
			matches[i].People = others
		}
	}
	return matches
}

var (
	// shortNumber matches numbers that are seldom ids, and mostly those of a copy, a lab, a course or a year.
	shortNumber = regexp.MustCompile(`^(\d{1,3}|(19|20)\d\d)$`)
	copyNumber  = regexp.MustCompile(`\s*\(\d+\)`)
)

// matchWords matches a name that a student chose. A short number counts as an id only if it is the whole name.
func (b *Book) matchWords(text string) Match {
	name, isWhole := words(copyNumber.ReplaceAllString(text, " ")), len(words(text)) == 1
	isTelling := func(word string) bool { return !shortNumber.MatchString(word) }
	isWeak := func(m mention) bool { return !isWhole && !slices.ContainsFunc(name[m.from:m.to], isTelling) }
	return b.matchMentions(slices.DeleteFunc(b.index.mentions(name), isWeak))
}

// matchMentions looks for the one person whom every mention fits.
func (b *Book) matchMentions(mentions []mention) Match {
	var all people
	for _, m := range mentions {
		all = union(all, m.people)
	}
	fitting := slices.DeleteFunc(slices.Clone(all), func(person int) bool {
		return slices.ContainsFunc(mentions, func(m mention) bool { return !slices.Contains(m.people, person) })
	})
	if len(fitting) == 1 {
		return Match{People: fitting}
	}
	return b.matchOneOf(all)
}

func (b *Book) matchOneOf(found people) Match {
	switch len(found) {
	case 0:
		return Match{Doubt: "nobody in the gradebook fits"}
	case 1:
		return Match{People: found}
	default:
		return Match{Doubt: "it could be " + b.labels(found, " or ")}
	}
}

// matchLogin takes the longest login that the words end in.
func (b *Book) matchLogin(words []string) Match {
	for from := range words {
		if found := b.index.logins[strings.Join(words[from:], " ")]; len(found) > 0 {
			return b.matchOneOf(found)
		}
	}
	return b.matchOneOf(nil)
}

// matchIDAndName is for a layout's claim. sameIDs says that the gradebook has the layout's kind of id.
func (b *Book) matchIDAndName(c Claim, sameIDs bool) Match {
	byID, byName := b.index.ownIDs[spaced(c.ID)], b.index.names[squash(c.Words)]
	if both := b.withIDAndName(c); len(both) > 0 {
		return b.matchOneOf(both)
	}
	if members := b.index.groups[squash(c.Words)]; c.System == Moodle && len(members) > 0 { // the id is the group's
		inOtherGroup := func(person int) bool { return b.People[person].group != b.People[members[0]].group }
		if slices.ContainsFunc(members, inOtherGroup) {
			return Match{Doubt: "more than one group has such a name"}
		}
		return Match{People: members}
	}
	hasOtherID := func(person int) bool { return sameIDs && c.ID != "" && b.People[person].ID != "" }
	switch {
	case len(byID) > 0 && len(byName) > 0:
		withID, withName := b.labels(byID, " or "), b.labels(byName, " or ")
		return Match{Doubt: "the id is that of " + withID + ", and the name that of " + withName}
	case len(byID) > 0:
		return Match{Doubt: "the id is that of " + b.labels(byID, " or ") + ", but not the name; it may be a group's work"}
	case slices.ContainsFunc(byName, hasOtherID):
		return Match{Doubt: "the name is that of " + b.labels(byName, " or ") + ", but not the id"}
	default:
		return b.matchOneOf(byName)
	}
}

// withIDAndName finds whoever has the claim's id, unless its name is somebody else's.
func (b *Book) withIDAndName(c Claim) people {
	byName := b.index.names[squash(c.Words)]
	return slices.DeleteFunc(slices.Clone(b.index.ownIDs[spaced(c.ID)]), func(person int) bool {
		if len(byName) > 0 {
			return !slices.Contains(byName, person)
		}
		return !b.People[person].couldBeNamed(c)
	})
}

// couldBeNamed reports whether the claim's name could be this person's. It allows for middle names, another order, and letters
// beyond ASCII that Canvas has dropped.
func (p Person) couldBeNamed(c Claim) bool {
	name := squash(c.Words)
	if p.identifier != "" && squash(c.Words+c.ID) == squash(p.identifier) { // blind marking
		return true
	}
	for _, part := range strings.Fields(p.Name) {
		ascii := squash(strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII {
				return -1
			}
			return r
		}, part))
		if !strings.Contains(name, squash(part)) && (!strings.Contains(name, ascii) || ascii == "" && name != "") {
			return false
		}
	}
	return true
}

// Find returns the one person whose id, login or name a teacher has typed.
func (b *Book) Find(typed string) (person int, err error) {
	typed, err = sheet.ID(typed)
	if err != nil {
		return 0, fmt.Errorf("it has %w", err)
	}
	parts := words(typed)
	mentions := b.index.mentions(parts)
	for i := range parts {
		if !slices.ContainsFunc(mentions, func(m mention) bool { return m.from <= i && i < m.to }) {
			mentions = nil
		}
	}
	match := b.matchMentions(mentions)
	if match.Doubt != "" {
		return 0, fmt.Errorf("for %s, %s", quote(typed), match.Doubt)
	}
	return match.People[0], nil
}

func (b *Book) labels(found people, between string) string {
	const mostShown = 5
	var labels []string
	for _, person := range found[:min(len(found), mostShown)] {
		labels = append(labels, b.People[person].Label())
	}
	if len(found) > mostShown {
		labels = append(labels, fmt.Sprint(len(found)-mostShown, " more"))
	}
	return strings.Join(labels, between)
}
