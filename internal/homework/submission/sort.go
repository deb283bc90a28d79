package submission

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/usertext"
)

// A Submission is one student's work, or one group's.
type Submission struct {
	Sender
	// Modified is when the newest of its files was written.
	Modified time.Time
	// Attempt is higher for later work, where the learning system's names tell. Otherwise it is 0.
	Attempt int64

	entries []entry
}

// A Sender is what a download says of whose a piece of work is, and how feedback gets back to them.
type Sender struct {
	Name  string          `json:"name"`
	ID    string          `json:"id,omitempty"` // the learning system's, if the download has one
	Late  bool            `json:"late,omitempty"`
	Claim gradebook.Claim `json:"claim"`
	// FeedbackPrefix is how a file's name must begin for the system to hand it back. It may be empty.
	FeedbackPrefix string `json:"feedback_prefix,omitempty"`
	// ShownAs is the name of the student's own file, under which Canvas shows the feedback too.
	ShownAs string `json:"shown_as,omitempty"`
}

// ShowsText reports whether a file of feedback will open as text under the name that the student sees.
func (s Sender) ShowsText() bool { return !notText.MatchString(s.ShownAs) }

// ShowsZip reports whether that name is a zip's.
func (s Sender) ShowsZip() bool { return zipExtension.MatchString(s.ShownAs) }

var notText = regexp.MustCompile(`(?i)\.(zip|jar|tar|t?gz|7z|rar|pdf|docx?|odt|ipynb|png|jpe?g|exe|class)$`)

// sort gives each entry to a submission, or to the strays.
func (d *Download) sort(entries []entry) {
	readings := readAll(entries)
	plain := slices.DeleteFunc(slices.Clone(readings), func(r reading) bool { return r.layout != nil })
	mostlyByLayout := 2*len(plain) <= len(readings)
	hasFolders := slices.ContainsFunc(readings, func(r reading) bool { return strings.Contains(r.path, "/") })
	byOwner := map[owner][]reading{}
	for _, r := range readings {
		isLoose := r.layout == nil && !strings.Contains(r.path, "/")
		if r.owner == (owner{}) || isLoose && isStray(r.path, mostlyByLayout || hasFolders) {
			d.Strays = append(d.Strays, r.path)
			continue
		}
		byOwner[r.owner] = append(byOwner[r.owner], r)
	}
	title := sharedTitle(readings)
	for who, work := range byOwner {
		s := newSubmission(latestAttempt(work))
		s.Name = cmp.Or(who.name, strings.TrimPrefix(who.endsInLogin, title))
		s.ID = who.id
		d.Submissions = append(d.Submissions, s)
	}
	slices.SortFunc(d.Submissions, func(a, b *Submission) int {
		byName := cmp.Compare(usertext.NameKey(a.Name), usertext.NameKey(b.Name))
		return cmp.Or(byName, cmp.Compare(a.ID, b.ID), cmp.Compare(a.Name, b.Name))
	})
}

// readAll reads each entry's path. It drops Canvas's layout if that gives somebody two files of one name, which Canvas never
// does: lab_1_7001_g.py and lab_1_7002_g.py only look like its names.
func readAll(entries []entry) []reading {
	type file struct {
		owner owner
		name  string
	}
	readings := make([]reading, len(entries))
	seen, lookAlikes := map[file]bool{}, map[owner]bool{}
	for i, e := range entries {
		r, fits := readByLayout(e)
		if !fits {
			r = readPlainly(e)
		}
		if r.claim.System == gradebook.Canvas && r.feedbackPrefix != "" {
			lookAlikes[r.owner] = lookAlikes[r.owner] || seen[file{r.owner, r.file}]
			seen[file{r.owner, r.file}] = true
		}
		readings[i] = r
	}
	for i, r := range readings {
		if lookAlikes[r.owner] {
			readings[i] = readPlainly(r.entry)
		}
	}
	return readings
}

// sharedTitle is the assignment's title, which Blackboard puts before every login. Both may have underscores in them.
func sharedTitle(readings []reading) (title string) {
	first := true
	for _, r := range readings {
		stem := r.owner.endsInLogin
		if stem == "" {
			continue
		}
		if first {
			title, first = stem, false
		}
		for title != "" && (!strings.HasPrefix(stem, title) || !strings.HasSuffix(title, "_")) {
			title = title[:len(title)-1]
		}
	}
	return title
}

// latestAttempt returns the files of a student's latest attempt, or all of them if the times cannot be read. Programs that then
// score differently get no score.
func latestAttempt(work []reading) []reading {
	latest := work[0].attempt
	for _, r := range work {
		if r.attempt == latest {
			continue
		}
		when, known := timeOf(r.attempt)
		best, bestKnown := timeOf(latest)
		if !known || !bestKnown {
			return work
		}
		if when.After(best) {
			latest = r.attempt
		}
	}
	return slices.DeleteFunc(work, func(r reading) bool { return r.attempt != latest })
}

var handedInAgain = regexp.MustCompile(`(.)-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^.]*|\.tar\.gz)?$`)

func newSubmission(work []reading) *Submission {
	s := &Submission{Sender: Sender{Claim: work[0].claim}}
	for _, r := range work {
		s.Late, s.Attempt = s.Late || r.late, max(s.Attempt, r.order)
		s.considerForFeedback(r)
		if r.file == "" || r.isFolder() {
			continue
		}
		if r.modified.After(s.Modified) {
			s.Modified = r.modified
		}
		r.path = r.file
		if r.layout != nil && r.layout.renames {
			original := handedInAgain.ReplaceAllString(r.file, "$1$2")
			if !slices.ContainsFunc(s.entries, func(other entry) bool { return other.path == original }) {
				r.path = original
			}
		}
		s.entries = append(s.entries, r.entry)
	}
	return s
}

// considerForFeedback picks the student's file under whose name the feedback goes back: one that opens as text, or else a zip.
func (s *Sender) considerForFeedback(r reading) {
	offer := Sender{FeedbackPrefix: r.feedbackPrefix}
	if r.claim.System == gradebook.Canvas {
		offer.ShownAs = r.file
	}
	isBetter := s.FeedbackPrefix == "" || !s.ShowsText() && (offer.ShowsText() || offer.ShowsZip())
	if offer.FeedbackPrefix != "" && isBetter {
		s.FeedbackPrefix, s.ShownAs = offer.FeedbackPrefix, offer.ShownAs
	}
}

// isStray reports whether a loose file is the teacher's or the system's. Beside students' folders, more kinds of file count as
// that.
func isStray(name string, amongFolders bool) bool {
	name = strings.ToLower(name)
	ending := extension.FindString(name)
	return slices.Contains([]string{".csv", ".toml", ".xlsx"}, path.Ext(name)) || strings.HasPrefix(name, "readme") ||
		amongFolders && slices.Contains([]string{"", ".md", ".txt", ".html", ".pdf", ".docx", ".json", ".yml"}, ending)
}

// withoutWrappers takes off the folders that hold the whole class.
func withoutWrappers(entries []entry, isZip bool) []entry {
	fitsLayout := func(e entry) bool {
		_, fits := readByLayout(e)
		return fits
	}
	for !slices.ContainsFunc(entries, fitsLayout) {
		inner, wrapped := unwrap(entries)
		if !wrapped || !slices.ContainsFunc(inner, fitsLayout) && !looksLikeClass(inner, isZip) {
			break
		}
		entries = inner
	}
	return entries
}

// unwrap takes off a folder that holds everything.
func unwrap(entries []entry) (inner []entry, wrapped bool) {
	if len(entries) == 0 {
		return nil, false
	}
	folder, _, _ := strings.Cut(entries[0].path, "/")
	for _, e := range entries {
		rest, inside := strings.CutPrefix(e.path, folder+"/")
		if !inside || folder == ".." || folder == "" {
			return nil, false
		}
		if rest != "" {
			e.path = rest
			inner = append(inner, e)
		}
	}
	return inner, len(inner) > 0
}

// looksLikeClass tells a folder of students from a class of one. A zip made of a folder nearly always has that folder in it.
func looksLikeClass(inner []entry, isZip bool) bool {
	tops := map[string]bool{}
	hasLooseFiles := false
	for _, e := range inner {
		top, _, nested := strings.Cut(e.path, "/")
		tops[top] = true
		hasLooseFiles = hasLooseFiles || !nested && !isStray(top, true)
	}
	switch {
	case tops["src"]:
		return false
	case len(tops) == 1:
		return isZip && !hasLooseFiles
	default:
		return isZip || !hasLooseFiles
	}
}
