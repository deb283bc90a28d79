package build

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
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

// paths names files as the build's folder sees them, so that messages are short. None can pass for an option.
func (p project) paths(files ...string) (paths []string) {
	for _, file := range files {
		relative, _ := filepath.Rel(path.Dir(p.main), file) // both are relative to the root
		paths = append(paths, "./"+relative)
	}
	return paths
}

func (p project) program() string { return filepath.Join(p.out, "program") }

// withAndWithoutHelpers compiles everything, or failing that the main file alone.
func (p project) withAndWithoutHelpers(step func(files []string) []string, run ...string) Recipe {
	recipe := Recipe{Steps: [][]string{step(p.paths(append([]string{p.main}, p.helpers...)...))}, Run: run}
	if len(p.helpers) > 0 {
		recipe.Fallback = [][]string{step(p.paths(p.main))}
	}
	return recipe
}

func cRecipe(p project) (Recipe, error) {
	language := "c++"
	if strings.EqualFold(path.Ext(p.main), ".c") {
		language = "c"
	}
	return p.withAndWithoutHelpers(func(files []string) []string {
		return slices.Concat([]string{p.tool, "-w", "-pipe", "-I.", "-I../include", "-o", p.program(), "-x", language}, files, []string{"-lm"})
	}, p.program()), nil
}

func pythonRecipe(p project) (Recipe, error) {
	main := p.paths(p.main)[0]
	return Recipe{Steps: [][]string{{p.tool, "-I", "-m", "py_compile", main}}, Run: []string{p.tool, main}, Env: []string{"PYTHONUTF8=1"}}, nil
}

// javaRecipe first gives each file the name of its public class, which Canvas may have changed.
func javaRecipe(p project) (Recipe, error) {
	source := code(p.sources[p.main])
	class := mainClass(source, stem(p.main))
	if found := regexp.MustCompile(`\bpackage\s+([\w.]+)\s*;`).FindStringSubmatch(source); found != nil {
		class = found[1] + "." + class
	}
	rename := func(file string) string {
		name := stem(file)
		if found := regexp.MustCompile(`\bpublic\s+(?:(?:final|abstract)\s+)*(?:class|interface|enum|record)\s+([\pL\pN_$]+)`).FindStringSubmatch(topLevel(code(p.sources[file]))); found != nil {
			name = found[1]
		}
		proper := path.Join(path.Dir(file), name+".java")
		if _, taken := p.sources[proper]; taken || os.Rename(filepath.Join(p.root, file), filepath.Join(p.root, proper)) != nil {
			return file
		}
		return proper
	}
	p.main = rename(p.main)
	for i, helper := range p.helpers {
		p.helpers[i] = rename(helper)
	}
	quick := []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms16m", "-Xmx512m"}
	return p.withAndWithoutHelpers(func(files []string) []string {
		step := []string{p.tool, "-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", p.out}
		for _, option := range quick {
			step = append(step, "-J"+option)
		}
		return append(step, files...)
	}, slices.Concat([]string{strings.TrimSuffix(p.tool, "c")}, quick, []string{"-Dfile.encoding=UTF-8", "-cp", p.out, class})...), nil
}

// topLevel drops everything inside braces.
func topLevel(code string) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		if r == '{' {
			depth++
		} else if r == '}' {
			depth--
		} else if depth == 0 {
			return r
		}
		return ' '
	}, code)
}

// mainClass is the last class to begin before main does.
func mainClass(code, otherwise string) string {
	if at := regexp.MustCompile(`\bvoid\s+main\s*\(`).FindStringIndex(code); at != nil {
		code = code[:at[0]]
	}
	for _, found := range regexp.MustCompile(`\bclass\s+([\pL\pN_$]+)`).FindAllStringSubmatch(topLevel(code), -1) {
		otherwise = found[1]
	}
	return otherwise
}

// rustRecipe uses Cargo only for crates, and only those that the teacher has already fetched.
func rustRecipe(p project) (Recipe, error) {
	folder := filepath.Join(p.root, path.Dir(path.Dir(p.main)))
	manifest, _ := os.ReadFile(filepath.Join(folder, "Cargo.toml"))
	if !regexp.MustCompile(`\[dependencies\]\s*\w|\[dependencies\.`).Match(manifest) {
		if regexp.MustCompile(`\brand::`).MatchString(code(p.sources[p.main])) && !strings.Contains(p.sources[p.main], "mod rand") {
			return Recipe{}, errors.New("it uses the rand crate, and has no Cargo.toml that says which version")
		}
		return Recipe{Steps: [][]string{{p.tool, "--edition=2021", "--crate-name=program", "-Awarnings", "-o", p.program(), p.paths(p.main)[0]}}, Run: []string{p.program()}}, nil
	}
	home, _ := os.UserHomeDir()
	cargoHome := cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(home, ".cargo"))
	shared := []string{filepath.Join(cargoHome, "registry"), filepath.Join(cargoHome, "config.toml")}
	for _, path := range shared {
		if err := os.Symlink(path, filepath.Join(p.out, filepath.Base(path))); err != nil {
			return Recipe{}, err
		}
	}
	_ = os.Remove(filepath.Join(folder, "Cargo.lock")) // it may name versions that are not here
	return Recipe{
		Dir: folder, Env: []string{"CARGO_HOME=" + p.out, "RUSTFLAGS=-Awarnings"}, Tools: Tools{Readable: shared},
		Steps: [][]string{{filepath.Join(filepath.Dir(p.tool), "cargo"), "install", "--quiet", "--offline", "--debug", "--path=."}},
	}, nil
}

func javaScriptRecipe(p project) (Recipe, error) {
	if path.Ext(p.main) == ".js" && regexp.MustCompile(`(?m)^import\s`).MatchString(p.sources[p.main]) { // older Nodes need to be told
		manifest := filepath.Join(p.root, path.Dir(p.main), "package.json")
		if err := os.WriteFile(manifest, []byte(`{"type": "module"}`), 0o600); err != nil {
			return Recipe{}, err
		}
	}
	main := p.paths(p.main)[0]
	return Recipe{Steps: [][]string{{p.tool, "--check", main}}, Run: []string{p.tool, main}}, nil
}
