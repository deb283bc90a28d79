package build

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	hasDependencies = regexp.MustCompile(`\[dependencies\]\s*\w|\[dependencies\.`)
	usesRand        = regexp.MustCompile(`\brand::`)
	hasImports      = regexp.MustCompile(`(?m)^import\s`)
)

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
		return slices.Concat([]string{
			p.tool, "-w", "-pipe", "-I.", "-I../include", "-o", p.program(), "-x", language,
		}, files, []string{"-lm"})
	}, p.program()), nil
}

func pythonRecipe(p project) (Recipe, error) {
	main := p.paths(p.main)[0]
	return Recipe{
		Steps: [][]string{{p.tool, "-I", "-m", "py_compile", main}},
		Run:   []string{p.tool, main}, Env: []string{"PYTHONUTF8=1"},
	}, nil
}

// rustRecipe uses Cargo only for crates, and only those that the teacher has already fetched.
func rustRecipe(p project) (Recipe, error) {
	folder := filepath.Join(p.root, path.Dir(path.Dir(p.main)))
	manifest, _ := os.ReadFile(filepath.Join(folder, "Cargo.toml"))
	if !hasDependencies.Match(manifest) {
		if usesRand.MatchString(code(p.sources[p.main])) && !strings.Contains(p.sources[p.main], "mod rand") {
			return Recipe{}, errors.New("it uses the rand crate, and has no Cargo.toml that says which version")
		}
		return Recipe{Steps: [][]string{
			{p.tool, "--edition=2021", "--crate-name=program", "-Awarnings", "-o", p.program(), p.paths(p.main)[0]},
		}, Run: []string{p.program()}}, nil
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
		Steps: [][]string{
			{filepath.Join(filepath.Dir(p.tool), "cargo"), "install", "--quiet", "--offline", "--debug", "--path=."},
		},
	}, nil
}

func javaScriptRecipe(p project) (Recipe, error) {
	if path.Ext(p.main) == ".js" && hasImports.MatchString(p.sources[p.main]) { // older Nodes need to be told
		manifest := filepath.Join(p.root, path.Dir(p.main), "package.json")
		if err := os.WriteFile(manifest, []byte(`{"type": "module"}`), 0o600); err != nil {
			return Recipe{}, err
		}
	}
	main := p.paths(p.main)[0]
	return Recipe{Steps: [][]string{{p.tool, "--check", main}}, Run: []string{p.tool, main}}, nil
}
