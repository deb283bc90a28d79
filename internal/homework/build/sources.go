package build

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/guessh/internal/usertext"
)

const largestSource, largestNotebook = 1 << 20, 32 << 20

var (
	otherText = regexp.MustCompile(`(?i)\.(h|hpp|sh|rb|pl|toml)$`)
	// pythonsEncodingNote would be wrong once the file is UTF-8.
	pythonsEncodingNote = regexp.MustCompile(`\A((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)[-\w.]+`)
	// cellMagic begins a cell in another language, such as %%bash, unless it is one of those in its group.
	cellMagic = regexp.MustCompile(`\A\s*%%(time|capture|writefile|file|python)?`)
	// longStringOrNotebookLine matches a string of several lines too, so that its lines are left alone.
	longStringOrNotebookLine = regexp.MustCompile(`(?s:""".*?"""|'''.*?''')|(?m)^([ \t]*(! *[a-zA-Z]|get_ipython\(\)\.)|%%?[a-zA-Z]).*`)
)

// IsSource reports whether a file is the student's own, in a language that we know.
func IsSource(file string) bool {
	_, known := languageOf(file)
	return known && !strings.Contains("/"+file, "/node_modules/")
}

// RevealSources is for work with no source file. It makes one of each guess.py.txt and
// each notebook, and returns the files with those added.
func RevealSources(root string, files []string) ([]string, error) {
	if slices.ContainsFunc(files, IsSource) {
		return files, nil
	}
	all := slices.Clone(files)
	for _, file := range files {
		name := strings.TrimSuffix(file, path.Ext(file))
		var source []byte
		var err error
		switch ending := strings.ToLower(path.Ext(file)); {
		case ending == ".txt" && (IsSource(name) || otherText.MatchString(name)):
			source, err = readUpTo(root, file, largestSource)
		case ending == ".ipynb":
			name += ".py"
			source, err = CodeCells(root, file)
		}
		if err == nil && source != nil && !slices.Contains(all, name) {
			all = append(all, name)
			err = os.WriteFile(filepath.Join(root, name), source, 0o600)
		}
		if err != nil {
			return files, err
		}
	}
	return all, nil
}

func readUpTo(root, file string, limit int) ([]byte, error) {
	data, err := usertext.ReadFile(filepath.Join(root, file), limit)
	if errors.Is(err, usertext.ErrTooLarge) {
		return nil, fmt.Errorf("%s is over %d MiB", shown(file), limit>>20)
	}
	return data, err
}

// cellText is a cell's source, which a notebook may hold as one string or as a list of lines.
type cellText string

func (c *cellText) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	*c = cellText(strings.Join(lines, ""))
	return nil
}

// CodeCells joins a Python notebook's code.
func CodeCells(root, file string) (source []byte, err error) {
	data, err := readUpTo(root, file, largestNotebook)
	if err != nil {
		return nil, err
	}
	var notebook struct {
		Cells []struct {
			Type   string `json:"cell_type"`
			Source cellText
		}
		Metadata struct{ Kernelspec struct{ Language string } }
	}
	text, _ := usertext.Decode(data)
	if err := json.Unmarshal([]byte(text), &notebook); err != nil {
		return nil, fmt.Errorf("%s is a damaged notebook", shown(file))
	}
	if language := notebook.Metadata.Kernelspec.Language; language != "" && !strings.EqualFold(language, "python") {
		return nil, nil
	}
	for _, cell := range notebook.Cells {
		if magic := cellMagic.FindStringSubmatch(string(cell.Source)); cell.Type == "code" && (magic == nil || magic[1] != "") {
			source = append(source, cell.Source+"\n"...)
		}
	}
	return source, nil
}

// withoutNotebookLines turns the commands that only a notebook understands, such as "!ls", into comments.
func withoutNotebookLines(python string) string {
	return longStringOrNotebookLine.ReplaceAllStringFunc(python, func(found string) string {
		command := strings.TrimLeft(found, " \t")
		if command[0] == '"' || command[0] == '\'' {
			return found
		}
		return strings.TrimSuffix(found, command) + "pass # " + command
	})
}

// tidySources reads the files in languages that we know, and saves each again as plain UTF-8.
func tidySources(root string, files []string) (map[string]string, error) {
	sources := map[string]string{}
	for _, file := range files {
		if strings.Contains("/"+file, "/node_modules/") || !IsSource(file) && !otherText.MatchString(file) {
			continue
		}
		data, err := readUpTo(root, file, largestSource)
		if err != nil {
			return nil, err
		}
		if usertext.NotText(data) != "" {
			continue
		}
		text, _ := usertext.Decode(data)
		text = usertext.UnixLines(text)
		if strings.EqualFold(path.Ext(file), ".py") {
			text = withoutNotebookLines(text)
		}
		if text != string(data) {
			text = pythonsEncodingNote.ReplaceAllString(text, "${1}utf-8")
			if err := os.WriteFile(filepath.Join(root, file), []byte(text), 0o600); err != nil {
				return nil, err
			}
		}
		if IsSource(file) {
			sources[file] = text
		}
	}
	return sources, nil
}

// linkOtherSpellings lets a program name a file in any letter case, as it can on Windows and macOS.
func linkOtherSpellings(root string, files []string, sources map[string]string) {
	const most = 100
	text := strings.Join(slices.Collect(maps.Values(sources)), "\n")
	for _, file := range files[:min(len(files), most)] {
		named, err := regexp.Compile(`(?i)["'/](` + regexp.QuoteMeta(path.Base(file)) + `)["']`)
		if err != nil {
			continue // the name is not UTF-8, so no source has it
		}
		for _, found := range named.FindAllStringSubmatch(text, most) {
			// This fails if that name is there already.
			_ = os.Link(filepath.Join(root, file), filepath.Join(root, path.Dir(file), found[1]))
		}
	}
}

// Likeness is the same for programs that differ only in their spacing and their files' names. It is "" for no program.
func Likeness(root string, files []string) string {
	if slices.ContainsFunc(files, IsSource) {
		files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !IsSource(file) })
	}
	var digests []string
	for _, file := range files {
		data, _ := readUpTo(root, file, largestSource) // a file that is too large gets no score anyway
		text, _ := usertext.Decode(data)
		if letters := strings.Join(strings.Fields(text), ""); letters != "" {
			digests = append(digests, fmt.Sprintf("%x", sha256.Sum256([]byte(letters))))
		}
	}
	slices.Sort(digests)
	return strings.Join(digests, "")
}
