package mark

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/usertext"
)

const pageFile = "read.html"

// How much of one student's source the page shows.
const (
	mostFilesShown = 10
	mostLinesShown = 400
	longestLine    = 300
	largestShown   = 1 << 20
)

//go:embed read.html.tmpl
var pageTemplate string

// A pageStudent is one student's part of the page for reading.
type pageStudent struct {
	Name, Score, Total, Report string
	Looks                      []string
	Files                      []pageSource
	FolderLink                 string
	FilesNotShown              int
}

type pageSource struct {
	Name, Link string
	Lines      []string
	IsCut      bool
}

// writePage lists those who are held, and then the rest. Each part is in the order of by-hand.csv,
// so that the teacher can follow both.
func (m *marking) writePage() error {
	rows := slices.SortedStableFunc(slices.Values(m.rows), func(a, b *row) int { return cmp.Compare(a.ruling.at, b.ruling.at) })
	held := slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.held == "" })
	rows = append(held, slices.DeleteFunc(rows, func(r *row) bool { return r.held != "" })...)
	page := struct {
		Title    string
		Students []pageStudent
	}{Title: cmp.Or(m.Job.Assignment.Title, m.Job.Assignment.Name)}
	for _, r := range rows {
		page.Students = append(page.Students, m.pageStudent(r))
	}
	var html bytes.Buffer
	if err := template.Must(template.New("").Parse(pageTemplate)).Execute(&html, page); err != nil {
		return err
	}
	return m.folder.write(pageFile, html.Bytes())
}

func (m *marking) pageStudent(r *row) pageStudent {
	student := pageStudent{Name: r.label(), Score: "none", Total: "none", Report: m.feedback(r)}
	if score, known := r.checksScore(); known {
		student.Score = outOf(score, m.checksOutOf())
	}
	if total, known := m.total(r); known {
		student.Total = outOf(total, m.outOf())
	}
	student.Looks = r.looksInFull()
	if r.Source != "" {
		student.FolderLink = link(r.Source) + "/"
		student.Files, student.FilesNotShown = m.pageSources(r.Source)
	}
	return student
}

// pageSources shows a student's source files or, in a language that we do not know, any text files.
func (m *marking) pageSources(folder string) (shown []pageSource, notShown int) {
	var files []string
	// The teacher may have removed the folder.
	_ = fs.WalkDir(m.folder.root.FS(), folder, func(name string, item fs.DirEntry, err error) error {
		if err == nil && !item.IsDir() {
			files = append(files, name)
		}
		return nil
	})
	hasSource, room := slices.ContainsFunc(files, build.IsSource), mostLinesShown
	for _, name := range files {
		if hasSource && !build.IsSource(name) || len(shown) == mostFilesShown {
			continue
		}
		data, err := usertext.ReadFile(filepath.Join(m.Out, name), largestShown)
		if path.Ext(name) == ".ipynb" {
			data, err = build.CodeCells(m.Out, name)
		}
		if usertext.NotText(data) != "" {
			continue
		}
		source := pageSource{Name: usertext.Escape(strings.TrimPrefix(name, folder+"/")), Link: link(path.Dir(name)) + "/"}
		if build.IsSource(name) { // a browser would run the scripts in some other kinds of file
			source.Link = link(name)
		}
		source.Lines, source.IsCut = firstLines(data, room)
		source.IsCut = source.IsCut || err != nil
		room -= len(source.Lines)
		shown = append(shown, source)
	}
	return shown, len(files) - len(shown)
}

func firstLines(data []byte, most int) (lines []string, isCut bool) {
	text, _ := usertext.Decode(data)
	for line := range strings.Lines(usertext.UnixLines(text)) {
		if len(lines) == most {
			return lines, true
		}
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")
		start := usertext.Cut(line, longestLine)
		isCut = isCut || start != line
		lines = append(lines, usertext.Escape(start))
	}
	return lines, isCut
}

func link(name string) string { return (&url.URL{Path: name}).EscapedPath() }
