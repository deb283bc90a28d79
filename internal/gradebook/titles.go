package gradebook

import (
	"regexp"
	"slices"
)

// A role is what a column says about a student.
type role int

const (
	unknown role = iota // a column with this title may still be for marks
	wholeName
	firstName
	lastName
	id
	login
	group
	status
	neededToUpload
	detail
)

func (r role) isName() bool { return r == wholeName || r == firstName || r == lastName }

// titles are compared by their letters and digits alone. If a file has several ids, the one listed first here is the person's
// own.
var titles = map[role][]string{
	wholeName: {
		"Name", "Names", "Full name", "Student", "Students", "Student name", "Pupil", "Pupils",
		"Vollständiger Name", "Schüler", "Nom", "Nom complet", "Élève", "Nombre", "Nombre completo", "Nome", "Naam",
	},
	firstName: {"First name", "First", "Given name", "Forename", "Vorname", "Prénom", "Voornaam", "First name of student"},
	lastName: {
		"Last name", "Last", "Surname", "Family name", "Nachname", "Familienname", "Nom de famille",
		"Apellido", "Apellidos", "Cognome", "Sobrenome", "Achternaam", "Family name of student",
	},
	id: {
		"ID", "Student ID", "ID number", "Student number", "Identifier",
		"SIS User ID", "OrgDefinedId", "NetID", "User ID", "Matrikelnummer", "ID-Nummer", "Registration number",
	},
	login: {
		"Username", "Login", "SIS Login ID", "GitHub username", "GitHub", "Benutzername", "Anmeldename",
		"Email", "Email address", "E-Mail-Adresse", "Adresse de courriel", "Dirección de correo",
	},
	group:          {"Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep"},
	status:         {"Status", "Statut", "Estado", "Stato"},
	neededToUpload: {"Section", "Integration ID", "Root Account", "End-of-Line Indicator"},
	detail: {
		"Department", "Institution", "Class", "Course", "Year", "Groups", "Team", "Role", "Phone", "City", "Country",
		"Middle name", "Preferred name", "Pronouns", "Last Access", "Availability", "Child Course ID", "GitHub ID",
		"Suspended", "Last downloaded from this course", "Notes", "Comment", "Comments", "Feedback",
	},
}

// calculated matches the totals that a system works out by itself.
var calculated = regexp.MustCompile(`(?i)(current|final|override) (score|points|grade|status)$|^course total|Total Pts: up to|` +
	`Grade (Numerator|Denominator)$`)

// findTitle returns the column whose title is the earliest of wanted, or -1.
func (b *Book) findTitle(wanted ...string) int {
	for _, title := range wanted {
		for column := range b.roles {
			if squash(b.title(column)) == squash(title) {
				return column
			}
		}
	}
	return -1
}

func (b *Book) columnsOf(wanted role) (columns []int) {
	for column, r := range b.roles {
		if r == wanted {
			columns = append(columns, column)
		}
	}
	return columns
}

var roleByTitle = func() map[string]role {
	roles := map[string]role{}
	for r, known := range titles {
		for _, title := range known {
			roles[squash(title)] = r
		}
	}
	return roles
}()

// useAsHeader takes a row for the titles.
func (b *Book) useAsHeader(row int) {
	b.header = row
	b.roles = make([]role, len(b.sheet.Rows[row]))
	for column := range b.roles {
		b.roles[column] = roleByTitle[squash(b.title(column))]
		if calculated.MatchString(b.title(column)) {
			b.roles[column] = detail
		}
	}
	b.idColumn = b.findTitle(titles[id]...)
}

// topRows is how far down the titles may be, below a heading or notes.
const topRows = 30

// findTitles looks for the first row with a title for a name, a login or an id.
func (b *Book) findTitles() {
	for row := range min(len(b.sheet.Rows), topRows) {
		b.useAsHeader(row)
		if !slices.ContainsFunc(b.roles, func(r role) bool { return r.isName() || r == login || r == id }) {
			continue
		}
		hasCanvasTitles := b.findTitle("SIS User ID", "SIS Login ID", "Section") >= 0 && b.findTitle("Student", "Last name") >= 0
		if hasCanvasTitles && b.findTitle("ID") >= 0 {
			b.system = Canvas
		}
		return
	}
	b.header, b.roles, b.idColumn = -1, nil, -1
}
