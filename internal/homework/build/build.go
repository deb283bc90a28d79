// Package build works out how to turn a student's files into a running program. It runs none of their code.
package build

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/guessh/internal/usertext"
)

var (
	testFile         = regexp.MustCompile(`(?i)(^|/)(tests?[_/.]|conftest\.py|setup\.py|build\.rs)|[_.]test\.\w+$`)
	somethingMissing = regexp.MustCompile(`(?m)^.*(fatal error: .*(No such file or directory|file not found)|ModuleNotFoundError|Cannot find (module|package)|` +
		`error: package [\w.]+ does not exist|offline mode|--offline|linker .* not found|No space left on device|: (command )?not found$).*$`)
)

// A Recipe is the commands that build and start a program.
type Recipe struct {
	Main   string // the student's file that holds the program
	Dir    string
	Ways   []Way    // to try in turn, until one works
	Run    []string // empty if the build makes one executable, which is then started
	Env    []string
	Tools  Tools
	Sample Sample
}

// A Way is the commands that build a program.
type Way [][]string

// A Sample is a tiny correct program of the same kind as a student's, which prints "ok".
// If it cannot be built or run, the fault is the machine's.
type Sample struct {
	Name  string
	Files map[string]string
}

// Tools is where a compiler is installed.
type Tools struct {
	Path     []string // folders to find programs in
	Readable []string
	Identity string // changes when the compiler does
	Version  string // as the compiler gives it
}

// A Planner makes recipes. It looks for each compiler once. Any goroutine may use it.
type Planner struct {
	// Build and Run are a teacher's own shell commands, which replace the usual recipes.
	Build, Run string

	toolchains sync.Map // by language's name
}

// A project is one student's sources in one language.
type project struct {
	root, out string // absolute folders
	sources   map[string]string
	main      string   // a key of sources; the first, if no file has a main
	helpers   []string // the files of its language's family that have no main
	tool      string   // the compiler or interpreter
	standards []string // its options for versions of the language, the newest first
}

// Plan makes a recipe for each main program among the files, which are in root, the longest first. out is an empty folder
// for what gets built. An error means that we cannot tell how to build one of them, which need not be the student's fault.
func (p *Planner) Plan(root, out string, files []string) (recipes []Recipe, err error) {
	sources, err := tidySources(root, files)
	if err != nil {
		return nil, err
	}
	linkOtherSpellings(root, files, sources)
	if len(files) > 0 && p.Build+p.Run != "" {
		return []Recipe{p.ownRecipe(root, files)}, nil
	}
	mains, err := candidates(sources, files)
	for _, main := range mains {
		recipe, failure := p.recipeFor(project{root: root, out: out, sources: sources, main: main})
		if failure == nil {
			recipes = append(recipes, recipe)
		}
		err = cmp.Or(err, failure)
	}
	return recipes, err
}

func (p *Planner) recipeFor(chosen project) (Recipe, error) {
	lang, _ := languageOf(chosen.main)
	chosen.helpers = helpersOf(chosen.main, chosen.sources)
	toolchain, err := p.toolchain(lang)
	if err != nil {
		return Recipe{}, err
	}
	chosen.tool, chosen.standards = toolchain.program, toolchain.standards
	recipe, err := lang.recipe(chosen)
	recipe.Main, recipe.Dir = shown(chosen.main), cmp.Or(recipe.Dir, filepath.Join(chosen.root, path.Dir(chosen.main)))
	recipe.Tools = toolchain.with(recipe.Tools)
	return recipe, err
}

// helpersOf lists the files of a main program's family of languages that have no main of their own.
func helpersOf(main string, sources map[string]string) (helpers []string) {
	lang, _ := languageOf(main)
	for _, file := range slices.Sorted(maps.Keys(sources)) {
		if other, _ := languageOf(file); other.family == lang.family && file != main && !other.isMain(file, sources) {
			helpers = append(helpers, file)
		}
	}
	return helpers
}

func (p *Planner) ownRecipe(root string, files []string) Recipe {
	shared := path.Dir(files[0])
	for _, file := range files {
		for shared != "." && !strings.HasPrefix(file, shared+"/") {
			shared = path.Dir(shared)
		}
	}
	words := strings.FieldsFunc(p.Build+" "+p.Run, func(r rune) bool { return strings.ContainsRune(" \t;&|()'\"", r) })
	recipe := Recipe{Dir: filepath.Join(root, shared), Tools: p.ToolsFor(words)}
	if p.Build != "" {
		recipe.Ways = []Way{{{"/bin/sh", "-c", p.Build}}}
	}
	if p.Run != "" {
		recipe.Run = []string{"/bin/sh", "-c", p.Run}
	}
	return recipe
}

func shown(files ...string) string {
	var list []string
	for _, file := range files[:min(len(files), 4)] {
		list = append(list, usertext.Escape(usertext.Cut(file, 60)))
	}
	return strings.Join(list, ", ")
}

// candidates lists the sources that could be the game, the longest first.
func candidates(sources map[string]string, files []string) ([]string, error) {
	const most = 8
	all := slices.Sorted(maps.Keys(sources))
	mains := findMains(sources, all)
	switch named := slices.IndexFunc(files, IsSource); {
	case len(files) == 0:
		return nil, errors.New("there is no source file")
	case len(all) == 0 && named >= 0:
		return nil, fmt.Errorf("%s is not text; send the source, not the program built from it", shown(files[named]))
	case len(all) == 0 && path.Ext(files[0]) == "":
		return nil, fmt.Errorf("the name %s does not say its language; add an ending such as .py", shown(files[0]))
	case len(all) == 0:
		return nil, fmt.Errorf("nothing here is in a language that guessh knows: %s", shown(files...))
	case len(mains) > most:
		return nil, fmt.Errorf("there are more than %d main programs, such as %s", most, shown(mains...))
	case len(mains) == 0: // the compiler will say what is missing
		return all[:1], nil
	}
	slices.SortStableFunc(mains, func(a, b string) int { return len(sources[b]) - len(sources[a]) })
	return mains, nil
}

// findMains counts copies of one file once, and leaves tests out if there is anything else.
func findMains(sources map[string]string, all []string) (mains []string) {
	for _, file := range all {
		lang, _ := languageOf(file)
		isCopy := slices.ContainsFunc(mains, func(other string) bool { return sources[other] == sources[file] })
		if lang.isMain(file, sources) && !isCopy {
			mains = append(mains, file)
		}
	}
	if others := slices.DeleteFunc(slices.Clone(mains), testFile.MatchString); len(others) > 0 {
		return others
	}
	return mains
}

// MissingHere returns the line of a compiler's or a program's message that tells of something missing from this machine.
func MissingHere(message string) string {
	return strings.TrimSpace(somethingMissing.FindString(message))
}
