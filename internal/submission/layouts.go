package submission

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/guessh/internal/names"
)

// A Submission is one student's work.
type Submission struct {
	Name string
	ID   string // the learning system's, if the download has one
	Late bool

	entries []entry
}

// A layout knows how one learning system names its files. Its pattern has the groups name, id, late and file.
type layout struct {
	pattern *regexp.Regexp
	// renames is set if a file that is handed in again gains -1 before its extension.
	renames bool
}

func layouts() []layout {
	return []layout{
		{pattern: regexp.MustCompile(`^(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext|comments|[a-z]+)_?/?(?P<file>.*)$`)},
		{pattern: regexp.MustCompile(`^(?P<late>LATE_)?(?P<name>anon)_(?P<late>LATE_)?(?P<id>[A-Za-z0-9]{5})_(?P<late>LATE_)?(?:\d+_(?P<file>[^/]+)|(?P<file>(?:text|link)\.html))$`), renames: true},
		{pattern: regexp.MustCompile(`^(?P<name>[^/]*?)_(?P<late>(?i:late)_)?(?P<id>\d+)_(?:\d+_(?P<file>[^/]+)|(?P<file>(?:text|link)\.html))$`), renames: true},
	}
}

// owner reads a path by the first layout that fits it.
func owner(all []layout, name string) (s Submission, file string, found *layout) {
	for i, l := range all {
		groups := l.pattern.FindStringSubmatch(name)
		if groups == nil {
			continue
		}
		parts := map[string]string{}
		for i, group := range l.pattern.SubexpNames() {
			parts[group] += groups[i]
		}
		return Submission{Name: parts["name"], ID: parts["id"], Late: parts["late"] != ""}, parts["file"], &all[i]
	}
	return Submission{}, "", nil
}

func (d *Download) sort(entries []entry, isZip bool) {
	all := layouts()
	isSystems := func(e entry) bool { _, _, l := owner(all, e.path); return l != nil }
	for !slices.ContainsFunc(entries, isSystems) {
		inner, wrapped := unwrap(entries)
		if !wrapped || !slices.ContainsFunc(inner, isSystems) && !looksLikeClass(inner, isZip) {
			break
		}
		entries = inner
	}
	fromSystem := 2*len(slices.DeleteFunc(slices.Clone(entries), isSystems)) < len(entries)+1 && slices.ContainsFunc(entries, isSystems)
	hasFolders := slices.ContainsFunc(entries, func(e entry) bool { return strings.Contains(e.path, "/") })
	students := map[[2]string]*Submission{}
	for _, e := range entries {
		s, file, l := owner(all, e.path)
		if l == nil {
			s, file = byHand(e.path)
		}
		if s.Name+s.ID == "" || l == nil && !strings.Contains(e.path, "/") && isStray(e.path, fromSystem || hasFolders) {
			d.Strays = append(d.Strays, e.path)
			continue
		}
		key := [2]string{s.Name, s.ID}
		if students[key] == nil {
			students[key] = &s
			d.Submissions = append(d.Submissions, &s)
		}
		students[key].Late = students[key].Late || s.Late
		if file != "" && !e.isFolder() {
			students[key].add(e, file, l != nil && l.renames)
		}
	}
	slices.SortFunc(d.Submissions, func(a, b *Submission) int {
		return cmp.Or(strings.Compare(names.Key(a.Name), names.Key(b.Name)), strings.Compare(a.ID, b.ID), strings.Compare(a.Name, b.Name))
	})
}

func (s *Submission) add(e entry, file string, renamed bool) {
	e.path = file
	stem, extension := strings.TrimSuffix(file, path.Ext(file)), path.Ext(file)
	if at := strings.LastIndex(stem, "-"); renamed && at > 0 && at < len(stem)-1 && strings.Trim(stem[at+1:], "0123456789") == "" {
		if original := stem[:at] + extension; !slices.ContainsFunc(s.entries, func(other entry) bool { return other.path == original }) {
			e.path = original
		}
	}
	s.entries = append(s.entries, e)
}

// byHand reads a folder for each student, or a file for each.
func byHand(name string) (s Submission, file string) {
	if folder, file, nested := strings.Cut(name, "/"); nested && folder != ".." {
		return Submission{Name: folder}, file
	} else if nested {
		return Submission{}, ""
	}
	return Submission{Name: strings.TrimSuffix(name, path.Ext(name))}, name
}

// isStray is true of a loose file that is the teacher's or the system's. Where the students have folders, more is.
func isStray(name string, amongFolders bool) bool {
	extension := strings.ToLower(path.Ext(name))
	return slices.Contains([]string{".csv", ".toml", ".xlsx"}, extension) || strings.HasPrefix(strings.ToLower(name), "readme") ||
		amongFolders && slices.Contains([]string{"", ".md", ".txt", ".html", ".pdf", ".docx", ".json", ".yml"}, extension)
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
		if e.path = rest; rest != "" {
			inner = append(inner, e)
		}
	}
	return inner, len(inner) > 0
}

// looksLikeClass tells a folder of students from a class of one. A zip made of a folder nearly always has that folder in it.
func looksLikeClass(inner []entry, isZip bool) bool {
	tops, looseFiles := map[string]bool{}, false
	for _, e := range inner {
		top, _, nested := strings.Cut(e.path, "/")
		tops[top], looseFiles = true, looseFiles || !nested && !isStray(top, true)
	}
	return !tops["src"] && (len(tops) > 1 && (isZip || !looseFiles) || len(tops) == 1 && isZip && !looseFiles)
}
