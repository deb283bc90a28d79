package store

import (
	"database/sql"
	"fmt"
	"maps"
	"math"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
)

// refileChecks moves the results of homework from an older key to today's.
// If two files mean the same, the results that were in the teacher's view are the ones that stay there.
func refileChecks(tx *sql.Tx, olderKey func(storedAssignment, *assignment.File) string) error {
	type copyOf struct {
		classID int64
		storedAssignment
	}
	copies, err := all(tx, func(rows *sql.Rows) (c copyOf, err error) {
		err = rows.Scan(&c.classID, &c.name, &c.source, new(int64))
		return c, err
	}, `SELECT id, homework_rules, homework_source, 1 << 62 AS number FROM classes WHERE homework_rules != ''
		UNION ALL SELECT class_id, rules, source, number FROM activities ORDER BY number DESC`)
	if err != nil {
		return err
	}
	for _, c := range copies {
		file, err := assignment.Stored(c.name, c.source)
		if err != nil {
			continue // the class says so when it is opened, and the others must not wait for that
		}
		const refile = "UPDATE OR IGNORE checks SET homework = ? WHERE student_id IN (SELECT id FROM students WHERE class_id = ?) AND homework = ?"
		if _, err := tx.Exec(refile, HomeworkKey(file), c.classID, olderKey(c.storedAssignment, file)); err != nil {
			return err
		}
	}
	return nil
}

// sharesInVersion5 divided a worth among the checks.
var sharesInVersion5 = map[rubric.Name]int{
	"runs": 8, "prompts": 4, "text": 6, "replies": 32, "result": 4, "numbers": 2, "name": 1, "secret-varies": 13, "both-ends": 3,
	"equal-ends": 1, "zero": 1, "negative": 1, "outside-range": 2, "bad-answer": 3, "tries": 13, "lost": 3, "promise": 1,
	"close": 3, "play-again": 4, "menus": 4, "computer-replies": 3, "computer-guesses": 6, "contradiction": 4, "levels": 4,
	"bad-setting": 2, "totals": 2, "exit": 2,
}

// keyInVersion5 had the points of every check in it, rounded as a running total.
func keyInVersion5(_ storedAssignment, file *assignment.File) string {
	shares, checks := maps.Clone(sharesInVersion5), rubric.For(file.Assignment, rubric.Marking{}).Items
	if file.ComputerGuesses {
		shares[rubric.ComputerGuesses] = shares[rubric.Replies]
	}
	toShare, allShares := file.Marking.Worth, 0
	for _, check := range checks {
		if named, isNamed := file.Marking.Points[check.Name]; isNamed {
			toShare -= named
		} else {
			allShares += shares[check.Name]
		}
	}
	toShare = rubric.Rounded(toShare)
	steps := 100.0 // to a point
	if toShare < 5 {
		steps = 10_000
	}
	meaning, sharesSoFar, given := gameOf(file), 0, 0.0
	for _, check := range checks {
		points, isNamed := file.Marking.Points[check.Name]
		if !isNamed && file.Marking.Worth == 0 {
			points = 1
		} else if !isNamed {
			sharesSoFar += shares[check.Name]
			total := toShare
			if sharesSoFar < allShares {
				total = math.Round(toShare*float64(sharesSoFar)/float64(allShares)*steps) / steps
			}
			points, given = rubric.Rounded(total-given), total
		}
		if points > 0 {
			meaning += fmt.Sprintln(check.Name, points)
		}
	}
	return digest(meaning)
}
