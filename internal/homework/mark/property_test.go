package mark

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/process/processtest"
)

type pupil struct {
	first, last, id, schoolID, login, team string
	cell, score                            string
}

// A school is one system's gradebook, and its name for a pupil's work.
type school struct {
	titles string
	row    func(pupil) string // ends with the cell for the mark
	rest   string
	path   func(pupil) string
}

const canvasTitles = "Student,ID,SIS User ID,SIS Login ID,Section,Guess (7),Essay (6)\nPoints Possible,,,,,10,5\n"

func canvasRow(p pupil) string {
	return fmt.Sprintf(`"%s, %s",%s,%s,%s,A,%s`, p.last, p.first, p.id, p.schoolID, p.login, p.cell)
}

func schools() map[string]school {
	inCanvas := func(path func(pupil) string) school { return school{canvasTitles, canvasRow, ",3", path} }
	inMoodle := func(path func(pupil) string) school {
		const titles = "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed\n"
		row := func(p pupil) string {
			return fmt.Sprintf("Participant %s,%s %s,%s,%s", p.id, p.first, p.last, p.team, p.cell)
		}
		return school{titles, row, ",10.00,Yes", path}
	}
	byLogin := func(title string, path func(pupil) string) school {
		row := func(p pupil) string { return strings.Join([]string{p.last, p.first, p.login, p.schoolID, p.cell}, ",") }
		return school{"Last Name,First Name,Username,Student ID," + title + "\n", row, "", path}
	}
	moodlePath := func(p pupil) string { return p.first + " " + p.last + "_" + p.id + "_assignsubmission_file/g.py" }
	return map[string]school{
		"Canvas": inCanvas(func(p pupil) string {
			return strings.ToLower(p.last+p.first) + "_" + p.id + "_9001_g.py"
		}),
		"a quiz": inCanvas(func(p pupil) string {
			return strings.ToLower(p.last+p.first) + p.id + "_question_3_9001_g.py"
		}),
		"folders by id":     inCanvas(func(p pupil) string { return p.schoolID + "/g.py" }),
		"Moodle":            inMoodle(moodlePath),
		"Moodle's groups":   inMoodle(func(p pupil) string { return p.team + "_" + p.team[5:] + "_assignsubmission_file/g.py" }),
		"GitHub":            byLogin("Guess", func(p pupil) string { return "guess-" + p.login + "/g.py" }),
		"files, with an id": byLogin("Guess", func(p pupil) string { return p.first + "_" + p.last + "_" + p.schoolID + ".py" }),
		"Blackboard": byLogin("Guess [Total Pts: 10 Score] |1", func(p pupil) string {
			return "Lab_3_" + p.login + "_attempt_2026-09-15-06-45-50_g.py"
		}),
		"Brightspace": byLogin("Guess Points Grade <Numeric MaxPoints:10>", func(p pupil) string {
			return p.id + "-7 - " + p.first + " " + p.last + " - Sep 24, 2026 926 PM/g.py"
		}),
	}
}

// randomPupils draws from few names, ids and logins, so that they collide.
func randomPupils(random *rand.Rand, inTeams bool) (pupils []pupil) {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	logins := []string{"ona", "ona-b", "onab", "ona_b_2", "b", "li", "li-wei2", "pim", "pim-pim", "3", "x12", "zoe.ng"}
	ids, schoolIDs, loginOrder := random.Perm(16), random.Perm(16), random.Perm(len(logins))
	for i := range 2 + random.IntN(9) {
		team := 1 + random.IntN(4)
		p := pupil{
			first: pick("Ona", "Wei", "Li", "Zoë", "Ann"), last: pick("Li", "Birch", "Wei", "Ng", "Ann"),
			id: fmt.Sprint(1 + ids[i]), schoolID: fmt.Sprint(1 + schoolIDs[i]),
			login: logins[loginOrder[i]], team: fmt.Sprint("Team ", team),
			cell: pick("", "", "", "", "-", "EX", "N/A", "9.99"), score: fmt.Sprint(i, ".5"),
		}
		if inTeams {
			p.score = fmt.Sprint(team, ".5")
		}
		pupils = append(pupils, p)
	}
	return pupils
}

func TestNoMarkGoesAstrayAndNoCellIsLost(t *testing.T) {
	for name, s := range schools() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			filled, open := 0, 0
			for seed := range processtest.Seeds(36) {
				random := rand.New(rand.NewPCG(seed, 1))
				pupils := randomPupils(random, name == "Moodle's groups")
				d := newDesk(t, s.titles)
				for i, p := range pupils {
					d.book += s.row(p) + s.rest + "\n"
					if i == 0 || random.IntN(5) > 0 {
						d.work[s.path(p)] = p.score
					}
				}
				d.column = "G" // Guess, or Grade
				d.markAndRead()
				before, _ := sheet.Read([]byte(d.book))
				after := d.table(filledBook)
				for i, p := range slices.Backward(pupils) {
					at := len(before.Rows) - len(pupils) + i
					takesMark := d.work[s.path(p)] != "" && len(p.cell) <= 1
					p.cell = p.score
					marked, _ := sheet.Read([]byte(s.row(p) + s.rest))
					if takesMark {
						open++
					}
					if takesMark && slices.Equal(after.Rows[at], marked.Rows[0]) {
						filled++
					} else if !slices.Equal(after.Rows[at], before.Rows[at]) {
						t.Fatalf("seed %d: %q became %q, given %v\n%s", seed, before.Rows[at], after.Rows[at], d.work, d.book)
					}
				}
			}
			exact := slices.Contains([]string{"Canvas", "a quiz", "Moodle", "Moodle's groups", "Blackboard"}, name)
			if exact && filled < open || filled < open/3 {
				t.Errorf("only %d of %d marks were filled in", filled, open)
			}
		})
	}
}
