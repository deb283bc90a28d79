package class

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/gradebook/sheet"
)

type export struct {
	Class    chosen `embed:""`
	Format   string `default:"csv" enum:"csv,json" placeholder:"FORMAT" help:"csv or json"`
	By       string `default:"round" enum:"round,student" placeholder:"UNIT" help:"A row for each round, or for each student"`
	Activity *int   `placeholder:"N" help:"Only this activity, as for one lesson"`
	school   *School
}

// A row is one round. Teachers' scripts depend on these names and their order.
type row struct {
	Class    string  `json:"class"`
	Name     string  `json:"name"`
	Round    int     `json:"round"`
	Rules    string  `json:"rules"`
	Min      int64   `json:"min"`
	Max      int64   `json:"max"`
	Secret   int64   `json:"secret"`
	Guesses  []int64 `json:"guesses"`
	Count    int     `json:"count"`
	Skill    *int    `json:"skill"` // nil before the first guess
	Status   string  `json:"status"`
	Started  string  `json:"started"`
	Ended    *string `json:"ended"` // nil until it is over
	Activity int     `json:"activity"`
	ID       string  `json:"id"`
}

// A studentRow is all of one student's rounds. What an absent one does not have is nil.
type studentRow struct {
	Name        string   `json:"name"`
	ID          string   `json:"id"`
	Played      int      `json:"played"`
	Won         int      `json:"won"`
	MeanGuesses *float64 `json:"mean_guesses"`
	Skill       *int     `json:"skill"`
}

func (e *export) Run(s *cli.Session) error {
	class, students, err := e.school.load(e.Class.Code, store.Detail{Rounds: true, Activity: *cmp.Or(e.Activity, new(0))})
	if err != nil {
		return err
	}
	if e.Activity != nil && (*e.Activity < 1 || *e.Activity > len(class.Activities)) {
		activities := draw.Plural(len(class.Activities), "activity", "activities")
		return exit.BadUsage.Errorf("--activity: %s has had %s", class.Code, activities)
	}
	if e.By == "student" {
		return printTable(s, e.Format, studentRowsOf(class, students), "name,id,played,won,mean_guesses,skill")
	}
	return printTable(s, e.Format, rowsOf(class, students),
		"class,name,round,rules,min,max,secret,guesses,count,skill,status,started,ended,activity,id")
}

func printTable[Row interface{ csv() string }](s *cli.Session, format string, rows []Row, titles string) error {
	if format == "json" {
		return printJSON(s, rows)
	}
	s.Console.Print(sheet.Header(titles))
	for _, r := range rows {
		s.Console.Print(r.csv())
	}
	return nil
}

func studentRowsOf(class store.Class, students []store.Student) (rows []studentRow) {
	for _, student := range students {
		if !class.Roster && !student.Joined {
			continue // they have only checked homework
		}
		own := rounds(student.Rounds)
		r := studentRow{Name: student.Name, ID: student.SchoolID, Played: len(own.played()), Won: len(own.won())}
		if len(own.over()) > 0 {
			r.Skill = new(own.skill())
		} else if r.Played > 0 {
			r.Skill = new(0) // none is earned yet, and scripts expect a number for whoever has played
		}
		if r.Won > 0 {
			r.MeanGuesses = new(math.Round(100*own.meanGuesses()) / 100)
		}
		rows = append(rows, r)
	}
	if !class.Roster {
		slices.SortFunc(rows, func(a, b studentRow) int { return byName(a.Name, b.Name) })
	}
	return rows
}

func (r studentRow) csv() string {
	return sheet.Row(sheet.Text(r.Name), idCell(r.ID), strconv.Itoa(r.Played),
		strconv.Itoa(r.Won), optional(r.MeanGuesses), optional(r.Skill))
}

func optional[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

func rowsOf(class store.Class, students []store.Student) []row {
	rows := []row{}
	for _, student := range students {
		for _, round := range student.Rounds {
			activity := class.Activities[round.Activity-1]
			r := row{
				Class: class.Code, Name: student.Name, Round: round.Number, Rules: activity.Assignment.Name,
				Min: activity.Range.Min, Max: activity.Range.Max,
				Secret: round.Secret, Guesses: round.Guesses, Count: round.Count,
				Status: "unfinished", Started: round.Started.Format(time.RFC3339), Activity: round.Activity, ID: student.SchoolID,
			}
			if round.Count > 0 {
				r.Skill = new(round.Skill())
			}
			if round.Over() {
				r.Status, r.Ended = "won", new(round.Ended.Format(time.RFC3339))
			}
			if round.Lost {
				r.Status = "lost"
			}
			rows = append(rows, r)
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return byName(a.Name, b.Name) })
	return rows
}

// printJSON puts each row on a line of its own.
func printJSON[Row any](s *cli.Session, rows []Row) error {
	s.Console.Print("[")
	for i, r := range rows {
		object, err := json.Marshal(r)
		if err != nil {
			return err
		}
		if i > 0 {
			s.Console.Print(",")
		}
		s.Console.Print("\n" + string(object))
	}
	s.Console.Print("\n]\n")
	return nil
}

func (r row) csv() string {
	guesses := strings.Trim(fmt.Sprint(r.Guesses), "[]")
	if len(r.Guesses) > 1 { // a lone negative guess is just a number
		guesses = sheet.Text(guesses)
	}
	return fmt.Sprintf("%s,%s,%d,%s,%d,%d,%d,%s,%d,%s,%s,%s,%s,%d,%s\r\n",
		r.Class, sheet.Text(r.Name), r.Round, r.Rules, r.Min, r.Max, r.Secret, guesses, r.Count,
		optional(r.Skill), r.Status, r.Started, optional(r.Ended), r.Activity, idCell(r.ID))
}
