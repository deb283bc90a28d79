package mark

import (
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/submission"
)

// This file opens the folders of earlier releases. All of them wrote grades.csv, one a ledger,
// and the last a record of version 1.

// unknownDigest is for work of which only the marks were kept.
const unknownDigest = "unknown"

const ledgerFile = stateFolder + "/ledger.json"

type ledger struct {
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
	Digest, Likeness string
	Played           struct {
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
	r := record{Column: l.Column}
	for _, old := range l.Entries {
		e := old.entry()
		e.GameKey = l.Game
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
		Digest: old.Digest, Likeness: old.Likeness,
		Played: Result{
			Report: played.Report, NoScoreReason: played.NoScoreReason,
			Unbuilt: played.Unbuilt, Remarks: played.Remarks, Chosen: played.Chosen,
		},
	}
}

// upgradeRecord adds what only the folder's other files knew: the worth, the totals, the older work, and at first even the class.
func (m *marking) upgradeRecord() {
	data, _ := m.folder.root.ReadFile(gradesFile) // a new folder has none
	info, statErr := m.folder.root.Stat(gradesFile)
	grades, err := sheet.Read(data)
	if err != nil || statErr != nil || len(grades.Rows) < 2 {
		return
	}
	score, total := slices.Index(grades.Rows[0], "score"), slices.Index(grades.Rows[0], "total")
	m.record.Worth, _ = sheet.Number(grades.Cell(1, score+1))
	if total < 0 {
		total, m.outOfBeforeTotals = score, m.record.Worth
	}
	var rows []*row
	for _, e := range m.record.Entries {
		rows = append(rows, &row{entry: e})
	}
	finder := newRowFinder(rows)
	for at := 1; at < len(grades.Rows); at++ {
		name, id := grades.Cell(at, 0), grades.Cell(at, 1)
		r, _ := finder.find(name, id)
		if r == nil && len(m.record.Entries) == 0 {
			sender := submission.Sender{Name: strings.TrimPrefix(name, "'"), ID: id,
				Claim: gradebook.Claim{Words: name + " " + id}}
			r = &row{entry: entry{Sender: sender, Digest: unknownDigest, Modified: info.ModTime()}}
			rows = append(rows, r)
		}
		if r != nil {
			r.Total, r.FeedbackTotal = grades.Cell(at, total), grades.Cell(at, total)
		}
	}
	m.record.Entries = nil
	for _, r := range rows {
		versions, _ := fs.Glob(m.folder.root.FS(), r.sourcePrefix()+"w*") // the pattern has only letters and digits
		for _, version := range versions {
			r.Replaced = append(r.Replaced, strings.TrimPrefix(version, r.sourcePrefix()))
		}
		m.record.Entries = append(m.record.Entries, r.entry)
	}
}

// renameNewWork makes "held" of the column that earlier releases had in its place.
func (m *marking) renameNewWork(b *byHand) {
	titles := b.sheet.Rows[b.header]
	column := slices.IndexFunc(titles, func(title string) bool { return cellKey(title) == m.ownTitle("new work") })
	if column < 0 || slices.Contains(titles, m.ownTitle(heldColumn)) {
		return
	}
	b.sheet.Set(b.header, column, m.ownTitle(heldColumn))
	for row := b.header + 1; row < len(b.sheet.Rows); row++ {
		if file := b.sheet.Cell(row, column); file != "" {
			b.sheet.Set(row, column, newWorkWords+": "+file)
		}
	}
	b.isChanged = true
}

// hideOldGradebook moves a file that would undo other grades if it were uploaded by mistake.
func (f *folder) hideOldGradebook() {
	const name = "gradebook.csv"
	if f.mayWrite(name) == nil {
		_ = f.root.Rename(name, stateFolder+"/"+name) // there is seldom one
	}
}
