package mark

import (
	"encoding/json"
	"errors"
	"io/fs"
	"slices"

	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/submission"
)

// This file opens the folders of releases that had no record. All of them wrote grades.csv, and the last also a ledger.

const ledgerFile = stateFolder + "/ledger.json"

type ledger struct {
	Runs         int
	Game, Column string
	Entries      []ledgerEntry
}

type ledgerEntry struct {
	Name, ID, FeedbackPrefix, ShownAs string
	Late                              bool
	Claim                             struct {
		Kind, System int
		Words, ID    string
	}
	Digest, Likeness, Judged string
	Run                      int // the last in which the work was part of the class
	Played                   struct {
		Report                *check.Report
		NoScoreReason, Chosen string
		Unbuilt               bool
		Remarks               []string
	}
}

// readOlderLedger returns an empty record if there is none.
func (f *folder) readOlderLedger() (record, error) {
	data, err := f.root.ReadFile(ledgerFile)
	if errors.Is(err, fs.ErrNotExist) {
		return record{}, nil
	}
	var l ledger
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	// The class is that of the last run, unless that run had only a few of the students.
	inRun := map[int]int{}
	for _, old := range l.Entries {
		inRun[old.Run]++
	}
	firstOfClass := l.Runs
	if inRun[l.Runs] <= inRun[l.Runs-1] {
		firstOfClass--
	}
	r := record{Column: l.Column}
	for _, old := range l.Entries {
		e := old.entry()
		e.GameKey, e.Membership = l.Game, downloaded
		if old.Run < firstOfClass {
			e.Membership = dropped
		}
		r.Entries = append(r.Entries, e)
	}
	return r, f.explainDamage(ledgerFile, err)
}

func (old ledgerEntry) entry() entry {
	kinds := map[int]gradebook.ClaimKind{1: gradebook.NameAndID, 2: gradebook.EndsInLogin}
	systems := map[int]gradebook.System{1: gradebook.Canvas, 2: gradebook.Moodle}
	claim := gradebook.Claim{
		Kind: kinds[old.Claim.Kind], Words: old.Claim.Words, ID: old.Claim.ID, System: systems[old.Claim.System],
	}
	played := old.Played
	return entry{
		Sender: submission.Sender{
			Name: old.Name, ID: old.ID, Late: old.Late, Claim: claim, FeedbackPrefix: old.FeedbackPrefix, ShownAs: old.ShownAs,
		},
		Digest: old.Digest, Likeness: old.Likeness, ScoreBefore: old.Judged, IsHeld: old.Judged != "",
		Played: Result{
			Report: played.Report, NoScoreReason: played.NoScoreReason,
			Unbuilt: played.Unbuilt, Remarks: played.Remarks, Chosen: played.Chosen,
		},
	}
}

// readOlderGrades tells each row what it scored in the last run.
func (m *marking) readOlderGrades() {
	data, _ := m.folder.root.ReadFile(gradesFile) // a new folder has none
	info, statErr := m.folder.root.Stat(gradesFile)
	table, err := sheet.Read(data)
	if err != nil || statErr != nil || len(table.Rows) < 2 {
		return
	}
	score, total := slices.Index(table.Rows[0], "score"), slices.Index(table.Rows[0], "total")
	if total < 0 {
		total = score
		m.outOfBeforeTotals, _ = sheet.Number(table.Cell(1, score+1))
	}
	finder := newRowFinder(m.rows)
	for at := 1; at < len(table.Rows); at++ {
		r, _ := finder.find(table.Cell(at, 0), table.Cell(at, 1))
		if r == nil {
			continue
		}
		r.earlier.Score, r.earlier.Total = table.Cell(at, score), table.Cell(at, total)
		if r.earlier.Digest != "" || r.work == nil {
			continue
		}
		// With no ledger, work counts as new if its file is newer than its marks, or if it scores differently.
		r.earlier.Sender, r.earlier.Digest = r.Sender, "unknown"
		r.earlier.Played.NoScoreReason = "it has not been marked again yet"
		if r.done && !r.work.Modified.After(info.ModTime()) && r.losesSameChecks(table, at) {
			r.earlier.Digest = r.Digest
		}
	}
}

func (r *row) losesSameChecks(grades *sheet.Sheet, at int) bool {
	if hadScore := r.earlier.Score != ""; !hadScore || !r.hasScore() {
		return hadScore == r.hasScore()
	}
	return !slices.ContainsFunc(r.result.Report.Checks, func(c check.Check) bool {
		column := slices.Index(grades.Rows[0], string(c.Name))
		return column >= 0 && (grades.Cell(at, column) == "0") != (c.Score == 0)
	})
}
