package submission

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"example.com/guessh/internal/gradebook"
)

// A layout is how one learning system names the files in its download.
type layout struct {
	system gradebook.System
	// pattern has the groups file, and name or login. It may also have id, account, late, when, number and feedback.
	// An account tells students apart as an id does, but is not in the gradebook.
	// feedback is how a file's name must begin for the system to hand it back to the student.
	pattern *regexp.Regexp
	// renames is set if a file that is handed in again gains -1, or a UUID, before its extension.
	renames bool
}

const canvasFile = `(?P<feedback>(?P<number>\d+)_)(?P<file>[^/]+)|(?P<file>(?:text|link)\.html)`

var layouts = []layout{
	{ // Moodle; for group work the name and the id are the group's
		system:  gradebook.Moodle,
		pattern: regexp.MustCompile(`^(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<feedback>[a-z]+_?/?)(?P<file>.*)$`),
	},
	{ // Blackboard; the .txt is a receipt
		pattern: regexp.MustCompile(`^(?P<login>[^/]+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))$`),
	},
	{ // Brightspace
		pattern: regexp.MustCompile(`^(?P<account>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<when>[^/]*?\d{4}[^/]*?)(?:/| - )(?P<file>.*)$`),
	},
	{ // a Canvas quiz
		system: gradebook.Canvas, renames: true,
		pattern: regexp.MustCompile(`^(?P<name>[^/]*?)_?(?P<id>\d+)_question_\d+_(?P<number>\d+)_(?P<file>[^/]+)$`),
	},
	{ // Canvas, marked anonymously
		system: gradebook.Canvas, renames: true,
		pattern: regexp.MustCompile(
			`^(?P<late>LATE_)?(?P<name>anon)_(?P<late>LATE_)?(?P<id>[A-Za-z0-9]{5})_(?P<late>LATE_)?(?:` + canvasFile + `)$`),
	},
	{
		system: gradebook.Canvas, renames: true,
		pattern: regexp.MustCompile(`^(?P<name>[^/]*?)_(?P<late>(?i:late)_)?(?P<id>\d+)_(?:` + canvasFile + `)$`),
	},
}

// An owner is who a path belongs to, as far as the download alone can tell.
type owner struct{ name, id, endsInLogin string }

// A reading is what a path says about whose file it is.
type reading struct {
	entry
	layout *layout // nil for a file or folder that is simply named after the student
	owner  owner
	claim  gradebook.Claim

	file           string // the path within the student's work; may be empty
	late           bool
	attempt        string // when it was handed in, if the system keeps every attempt
	order          int64  // that time, or Canvas's number for the file
	feedbackPrefix string
}

// readByLayout uses the first layout that fits.
func readByLayout(e entry) (r reading, fits bool) {
	for i, l := range layouts {
		groups := l.pattern.FindStringSubmatch(e.path)
		if groups == nil {
			continue
		}
		parts := map[string]string{}
		for i, group := range l.pattern.SubexpNames() {
			parts[group] += groups[i]
		}
		r = reading{
			entry: e, layout: &layouts[i], file: parts["file"], late: parts["late"] != "", attempt: parts["when"],
			owner: owner{name: parts["name"], id: parts["id"] + parts["account"], endsInLogin: parts["login"]},
			claim: gradebook.Claim{Kind: gradebook.NameAndID, Words: parts["name"], ID: parts["id"], System: l.system},
		}
		r.order, _ = strconv.ParseInt(parts["number"], 10, 64) // most layouts have none
		if when, known := timeOf(r.attempt); known {
			r.order = when.Unix()
		}
		if parts["login"] != "" {
			r.claim = gradebook.Claim{Kind: gradebook.EndsInLogin, Words: parts["login"]}
		}
		if parts["feedback"] != "" && strings.Trim(parts["id"], "0") != "" { // Moodle takes nothing back for its default group
			r.feedbackPrefix = strings.TrimSuffix(e.path, r.file)
		}
		return r, true
	}
	return reading{}, false
}

var extension = regexp.MustCompile(`(?i)(\.tar\.gz|\.(c|cc|cpp|py|java|go|rs|js)\.txt|\.[^.]*)$`)

// readPlainly is for a download with no layout, in which each student has a folder or a file under their own name.
func readPlainly(e entry) reading {
	name, file, inFolder := strings.Cut(e.path, "/")
	if !inFolder {
		name, file = extension.ReplaceAllString(e.path, ""), e.path
	}
	if name == ".." {
		name = ""
	}
	return reading{entry: e, owner: owner{name: name}, claim: gradebook.Claim{Words: name}, file: file}
}

var clockWithoutColon = regexp.MustCompile(`(?i) (\d\d?)[_:]?(\d\d)( [AP]M)?$`)

// timeOf reads Blackboard's times, and Brightspace's in English.
func timeOf(attempt string) (when time.Time, known bool) {
	attempt = strings.ReplaceAll(clockWithoutColon.ReplaceAllString(attempt, " $1:$2$3"), ",", "")
	for _, day := range []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2006-01-02"} {
		for _, clock := range []string{" 3:04 PM", " 15:04", "-15-04-05"} {
			if when, err := time.Parse(day+clock, attempt); err == nil {
				return when, true
			}
		}
	}
	return time.Time{}, false
}
