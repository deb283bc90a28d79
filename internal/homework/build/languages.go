package build

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A language is one row of the table.
type language struct {
	name, family string
	extensions   []string
	programs     []string // the first that is installed is used
	// locate is arguments that make a version manager's stand-in name the real program, in the first group of a pattern, with a suffix to add.
	locate        []string
	located, tail string
	isMain        func(file string, sources map[string]string) bool
	recipe        func(project) (Recipe, error)
}

func languages() []language {
	return []language{
		{name: "C", family: "c", extensions: []string{".c"}, programs: []string{"gcc", "clang", "cc"}, isMain: declares(`\bmain\s*\(`), recipe: cRecipe},
		{name: "C++", family: "c", extensions: []string{".cpp", ".cc", ".cxx", ".c++"}, programs: []string{"g++", "clang++", "c++"}, isMain: declares(`\bmain\s*\(`), recipe: cRecipe},
		{
			name: "Python", family: "python", extensions: []string{".py"}, programs: []string{"python3", "python"},
			locate: []string{"-c", "import sys; print(sys.executable)"}, located: `(?m)^(/.*)$`,
			isMain: isNotLoaded(`(?m)^\s*(from|import)\s.*\b%s\b`), recipe: pythonRecipe,
		},
		{
			name: "Java", family: "java", extensions: []string{".java"}, programs: []string{"javac"},
			locate: []string{"-J-XshowSettings:properties", "-version"}, located: `java\.home = (.*?)(?:/jre)?\n`, tail: "/bin/javac",
			isMain: declares(`\bvoid\s+main\s*\(`), recipe: javaRecipe,
		},
		{
			name: "Go", family: "go", extensions: []string{".go"}, programs: []string{"go"},
			locate: []string{"env", "GOROOT"}, located: `(?m)^(/.*)$`, tail: "/bin/go", isMain: declares(`\bfunc\s+main\s*\(`), recipe: goRecipe,
		},
		{
			name: "Rust", family: "rust", extensions: []string{".rs"}, programs: []string{"rustc"},
			locate: []string{"--print", "sysroot"}, located: `(?m)^(/.*)$`, tail: "/bin/rustc", isMain: declares(`\bfn\s+main\s*\(`), recipe: rustRecipe,
		},
		{
			name: "JavaScript", family: "javascript", extensions: []string{".js", ".mjs", ".cjs"}, programs: []string{"node", "nodejs"},
			locate: []string{"-p", "process.execPath"}, located: `(?m)^(/.*)$`,
			isMain: isNotLoaded(`["']\.{1,2}/(.*/)?%s(\.[cm]?js)?["']`), recipe: javaScriptRecipe,
		},
	}
}

func languageOf(file string) (language, bool) {
	all := languages()
	i := slices.IndexFunc(all, func(l language) bool { return slices.Contains(l.extensions, strings.ToLower(path.Ext(file))) })
	if i < 0 {
		return language{}, false
	}
	return all[i], true
}

// code is a source in C's style without its comments and strings.
func code(source string) string {
	return regexp.MustCompile(`(?s)"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|//[^\n]*|/\*.*?\*/`).ReplaceAllString(source, " ")
}

func declares(pattern string) func(string, map[string]string) bool {
	return func(file string, sources map[string]string) bool {
		return regexp.MustCompile(pattern).MatchString(code(sources[file]))
	}
}

// isNotLoaded is for languages in which any file can be run: the main one is the one that no other loads.
func isNotLoaded(pattern string) func(string, map[string]string) bool {
	return func(file string, sources map[string]string) bool {
		loads := regexp.MustCompile(fmt.Sprintf(pattern, regexp.QuoteMeta(stem(file))))
		for other, source := range sources {
			if other != file && !strings.Contains(strings.ToLower(stem(other)), "test") && loads.MatchString(source) {
				return false
			}
		}
		return strings.TrimSpace(sources[file]) != "" && stem(file) != "__init__"
	}
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
