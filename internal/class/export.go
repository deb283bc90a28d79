package class

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/guessh/internal/command"
	"example.com/guessh/internal/sheet"
	"example.com/guessh/internal/store"
)

type export struct {
	Class  chosen `embed:""`
	Format string `default:"csv" enum:"csv,json" placeholder:"FORMAT" help:"csv or json"`
	school *School
}

// A row is one round. Teachers' scripts depend on these names and their order.
type row struct {
	Class   string  `json:"class"`
	Name    string  `json:"name"`
	Round   int     `json:"round"`
	Rules   string  `json:"rules"`
	Min     int64   `json:"min"`
	Max     int64   `json:"max"`
	Secret  int64   `json:"secret"`
	Guesses []int64 `json:"guesses"`
	Count   int     `json:"count"`
	Skill   *int    `json:"skill"` // nil before the first guess
	Status  string  `json:"status"`
	Started string  `json:"started"`
	Ended   *string `json:"ended"` // nil until it is over
}

// Without the byte-order mark, Excel misreads accented names.
const csvHeader = "\ufeffclass,name,round,rules,min,max,secret,guesses,count,skill,status,started,ended\r\n"

func (e *export) Run(s *command.Session) error {
	class, err := e.school.find(e.Class.Code)
	if err != nil {
		return err
	}
	students, err := e.school.store.Students(class.ID)
	if err != nil {
		return e.school.failure(err)
	}
	rows := rowsOf(class, students)
	if e.Format == "json" {
		return printJSON(s, rows)
	}
	s.Console.Print(csvHeader)
	for _, r := range rows {
		s.Console.Print(r.csv())
	}
	return nil
}

func rowsOf(class store.Class, students []store.Student) []row {
	rows := []row{}
	for _, student := range students {
		for _, round := range student.Rounds {
			activity := class.Activities[round.Activity-1]
			r := row{
				Class: class.Code, Name: student.Name, Round: round.Number, Rules: activity.Assignment.Name,
				Min: activity.Range.Min, Max: activity.Range.Max, Secret: round.Secret, Guesses: round.Guesses, Count: round.Count,
				Status: "unfinished", Started: round.Started.Format(time.RFC3339),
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

// printJSON puts each round on a line of its own.
func printJSON(s *command.Session, rows []row) error {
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
	var skill, ended string
	if r.Skill != nil {
		skill = strconv.Itoa(*r.Skill)
	}
	if r.Ended != nil {
		ended = *r.Ended
	}
	return fmt.Sprintf("%s,%s,%d,%s,%d,%d,%d,%s,%d,%s,%s,%s,%s\r\n",
		r.Class, sheet.Text(r.Name), r.Round, r.Rules, r.Min, r.Max, r.Secret, guesses, r.Count, skill, r.Status, r.Started, ended)
}
