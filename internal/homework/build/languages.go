package build

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

var commentOrString = regexp.MustCompile(`(?s)"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|//[^\n]*|/\*.*?\*/`)

// A language is one row of the table.
type language struct {
	name, family string
	extensions   []string
	programs     []string // the first that is installed is used
	versionArg   string   // if it is not --version
	companion    string   // another program of the same installation, which a command may name
	// A version manager such as pyenv puts a script in the program's place. Run with whereArgs, that prints where the real
	// program is: the first group of wherePattern, with pathSuffix added.
	whereArgs    []string
	wherePattern *regexp.Regexp
	pathSuffix   string
	// A build uses the first of standards that the compiler accepts with the arguments emptyProgram, and then olderStandards.
	standards, olderStandards, emptyProgram []string

	isMain func(file string, sources map[string]string) bool
	recipe func(project) (Recipe, error)
}

var aPath = regexp.MustCompile(`(?m)^(/.*)$`)

var languages = []language{
	{
		name: "C", family: "c", extensions: []string{".c"},
		programs: []string{"gcc", "clang", "cc"}, isMain: declares(`\bmain\s*\(`),
		standards: []string{"-std=gnu2x", "-std=gnu11"}, olderStandards: []string{"-std=gnu11", "-std=gnu89"},
		emptyProgram: []string{"-fsyntax-only", "-xc", "-"}, recipe: cRecipe,
	},
	{
		name: "C++", family: "c", extensions: []string{".cpp", ".cc", ".cxx", ".c++"},
		programs: []string{"g++", "clang++", "c++"}, isMain: declares(`\bmain\s*\(`),
		standards:      []string{"-std=gnu++2c", "-std=gnu++2b", "-std=gnu++2a", "-std=gnu++17"},
		olderStandards: []string{"-std=gnu++17", "-std=gnu++11"},
		emptyProgram:   []string{"-fsyntax-only", "-xc++", "-"}, recipe: cRecipe,
	},
	{
		name: "Python", family: "python", extensions: []string{".py"}, programs: []string{"python3", "python"},
		whereArgs: []string{"-c", "import sys; print(sys.executable)"}, wherePattern: aPath,
		isMain: isNotLoaded(`(?m)^\s*(from|import)\s.*\b%s\b`), recipe: pythonRecipe,
	},
	{
		name: "Java", family: "java", extensions: []string{".java"}, programs: []string{"javac"},
		companion: "java", versionArg: "-version",
		whereArgs:    []string{"-J-XshowSettings:properties", "-version"},
		wherePattern: regexp.MustCompile(`java\.home = (.*?)(?:/jre)?\n`), pathSuffix: "/bin/javac",
		isMain: declares(`\bvoid\s+main\s*\(`), recipe: javaRecipe,
	},
	{
		name: "Go", family: "go", extensions: []string{".go"}, programs: []string{"go"}, versionArg: "version",
		whereArgs: []string{"env", "GOROOT"}, wherePattern: aPath, pathSuffix: "/bin/go",
		isMain: declares(`\bfunc\s+main\s*\(`), recipe: goRecipe,
	},
	{
		name: "Rust", family: "rust", extensions: []string{".rs"}, programs: []string{"rustc"}, companion: "cargo",
		whereArgs: []string{"--print", "sysroot"}, wherePattern: aPath, pathSuffix: "/bin/rustc",
		isMain: declares(`\bfn\s+main\s*\(`), recipe: rustRecipe,
		standards: []string{"--edition=2024", "--edition=2021"}, olderStandards: []string{"--edition=2021", "--edition=2015"},
		emptyProgram: []string{"--print=sysroot", "-"},
	},
	{
		name: "JavaScript", family: "javascript", extensions: []string{".js", ".mjs", ".cjs"},
		programs:  []string{"node", "nodejs"},
		whereArgs: []string{"-p", "process.execPath"}, wherePattern: aPath,
		isMain: isNotLoaded(`["']\.{1,2}/(.*/)?%s(\.[cm]?js)?["']`), recipe: javaScriptRecipe,
	},
}

func languageOf(file string) (language, bool) {
	for _, lang := range languages {
		if slices.Contains(lang.extensions, strings.ToLower(path.Ext(file))) {
			return lang, true
		}
	}
	return language{}, false
}

// code returns a source in C's style without its comments and strings.
func code(source string) string {
	return commentOrString.ReplaceAllString(source, " ")
}

func declares(pattern string) func(string, map[string]string) bool {
	declaration := regexp.MustCompile(pattern)
	return func(file string, sources map[string]string) bool {
		return declaration.MatchString(code(sources[file]))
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
