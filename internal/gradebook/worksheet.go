package gradebook

import (
	"cmp"
	"regexp"
	"slices"

	"example.com/guessh/internal/gradebook/sheet"
)

// Moodle's grading worksheet is in the site's language, so it is known by its shape where its titles are not.
var (
	participant  = regexp.MustCompile(`^\pL[\pL\pM\s\p{Zs}/:*()_.-]*(\d+)$`)
	word         = regexp.MustCompile(`^[\pL\pM]+$`)
	timeOrNever  = regexp.MustCompile(`\d[:.h]\d\d|^-$`)
	saysLate     = regexp.MustCompile(`(?i)\b(late|spät|retard|tarde|retraso|ritardo|atraso|laat)\b`)
	saysNo       = regexp.MustCompile(`(?i)^(no|nein|non|não|nee|nie|ne|nej|nei|ei|nem|nu|hayır|нет|ні|όχι|否|いいえ|아니오|لا|לא)$`)
	saysFeedback = regexp.MustCompile(`(?i)feedback|retroalimentaci|rétroaction`)
	saysComments = regexp.MustCompile(`(?i)[ck]omm?ent|opmerking`)
)

// A worksheet says which columns of Moodle's are which. One that it lacks is -1.
type worksheet struct{ grade, maximum, changeable, comments int }

// findWorksheet looks for a row of titles above one that begins like "Participant 12".
func (b *Book) findWorksheet() bool {
	var filled []int
	for row := range b.sheet.Rows {
		if len(b.sheet.FilledCells(row)) > 0 {
			filled = append(filled, row)
		}
	}
	for i := range min(len(filled)-1, topRows) {
		b.useAsHeader(filled[i])
		first := slices.IndexFunc(b.sheet.Rows[b.header], func(title string) bool { return squash(title) != "" })
		b.idColumn = max(first, b.findTitle("Identifier"))
		if !participant.MatchString(b.sheet.Cell(filled[i+1], b.idColumn)) {
			continue
		}
		if b.findEnglishColumns() || b.findColumnsByShape(filled[i+1:]) {
			b.system = Moodle
			b.worksheet.comments = slices.IndexFunc(b.sheet.Rows[b.header], func(title string) bool {
				return saysFeedback.MatchString(title) && saysComments.MatchString(title)
			})
			return true
		}
	}
	return false
}

func (b *Book) findEnglishColumns() bool {
	b.worksheet = worksheet{
		grade:      b.findTitle("Grade"),
		maximum:    b.findTitle("Maximum Grade"),
		changeable: b.findTitle("Grade can be changed"),
	}
	return b.findTitle("Identifier") >= 0 && b.worksheet.grade >= 0 && max(b.worksheet.maximum, b.worksheet.changeable) >= 0
}

// findColumnsByShape looks for a grade, a maximum that is the same in every row, a yes or no, and a time.
// With a marking workflow, its state comes before the yes or no.
func (b *Book) findColumnsByShape(rows []int) bool {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row int) bool {
		return !participant.MatchString(b.sheet.Cell(row, b.idColumn))
	})
	for grade := b.idColumn + 2; grade < len(b.roles); grade++ {
		maximum := b.sheet.Cell(rows[0], grade+1)
		if points, _ := sheet.Number(maximum); points <= 0 || b.roles[grade] != unknown {
			continue
		}
		changeable := grade + 2
		if word.MatchString(b.sheet.Cell(rows[0], changeable+1)) {
			changeable++
		}
		differs := func(row int) bool {
			return b.sheet.Cell(row, grade+1) != maximum || !word.MatchString(b.sheet.Cell(row, changeable)) ||
				!slices.ContainsFunc(b.sheet.Rows[row][changeable:], timeOrNever.MatchString)
		}
		if slices.ContainsFunc(rows, differs) {
			continue
		}
		b.worksheet = worksheet{grade: grade, maximum: grade + 1, changeable: changeable}
		if !slices.ContainsFunc(b.roles, role.isName) && b.roles[b.idColumn+1] == unknown {
			b.roles[b.idColumn+1] = wholeName
		}
		if !slices.Contains(b.roles, group) && b.roles[grade-1] == unknown {
			b.roles[grade-1] = group // it may be the status instead, but no file is named after one
		}
		return true
	}
	return false
}

func (b *Book) readParticipant(row int, p *Person) {
	p.identifier = b.sheet.Cell(row, b.idColumn)
	p.ID = participant.FindStringSubmatch(p.identifier)[1]
	p.Name = cmp.Or(p.Name, p.identifier) // blind marking has no names
	p.Late = saysLate.MatchString(b.cellOf(row, status))
}
