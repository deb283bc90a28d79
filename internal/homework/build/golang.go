package build

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var (
	standardPackage = regexp.MustCompile(`^[a-z][a-z0-9]*(/[a-z0-9]+)*$`)
	namesModule     = regexp.MustCompile(`(?m)^module\s+"?([\w./~-]+)`)
)

const goSample = "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(\"ok\") }\n"

// A goBuild calls the compiler and the linker directly. "go build" needs a cache that it can write, and a fresh one for each
// student would mean compiling the standard library each time.
type goBuild struct {
	project
	module, moduleFolder string
	standard             []string          // imports
	archives             map[string]string // of the student's own packages, by import path
	steps                Way
}

func goRecipe(p project) (Recipe, error) {
	b := &goBuild{project: p, standard: []string{"runtime"}, archives: map[string]string{}}
	b.findModule()
	if err := b.compile("main", path.Dir(p.main)); err != nil {
		return Recipe{}, err
	}
	config, readable, err := b.findStandardPackages()
	if err != nil {
		return Recipe{}, err
	}
	for name, archive := range b.archives {
		config += "packagefile " + name + "=" + archive + "\n"
	}
	link := []string{b.toolPath("link"), "-s", "-w", "-importcfg", b.configPath(), "-o", p.program(), b.archives["main"]}
	return Recipe{
		Ways:   []Way{append(b.steps, link)},
		Run:    []string{p.program()},
		Tools:  Tools{Readable: readable},
		Sample: Sample{Name: "Go", Files: map[string]string{"sample.go": goSample}},
	}, os.WriteFile(b.configPath(), []byte(config), 0o600)
}

func (b *goBuild) configPath() string { return filepath.Join(b.out, "importcfg") }

func (b *goBuild) toolPath(name string) string {
	return filepath.Join(filepath.Dir(b.tool), "..", "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH, name)
}

func (b *goBuild) findModule() {
	for folder := b.main; folder != "." && b.module == ""; {
		folder = path.Dir(folder)
		manifest, _ := os.ReadFile(filepath.Join(b.root, folder, "go.mod")) // there need be none
		if found := namesModule.FindSubmatch(manifest); found != nil {
			b.module, b.moduleFolder = string(found[1]), folder
		}
	}
}

// compile adds the step for a package, after those for the student's packages that it imports.
func (b *goBuild) compile(name, folder string) error {
	if b.archives[name] != "" {
		return nil
	}
	b.archives[name] = filepath.Join(b.out, fmt.Sprint(len(b.archives), ".a"))
	files := slices.DeleteFunc(slices.Sorted(maps.Keys(b.sources)), func(file string) bool {
		isOurs := file == b.main || slices.Contains(b.helpers, file)
		return !isOurs || path.Dir(file) != folder || strings.HasSuffix(file, "_test.go")
	})
	if len(files) == 0 {
		return fmt.Errorf("it imports %s, which was not handed in", shown(name))
	}
	for _, file := range files {
		// The compiler reports any mistake.
		parsed, _ := parser.ParseFile(token.NewFileSet(), file, b.sources[file], parser.ImportsOnly)
		for _, spec := range parsed.Imports {
			if err := b.addImport(strings.Trim(spec.Path.Value, "\"`")); err != nil {
				return err
			}
		}
	}
	step := []string{b.toolPath("compile"), "-p", name, "-pack", "-importcfg", b.configPath(), "-o", b.archives[name]}
	b.steps = append(b.steps, append(step, b.paths(files...)...))
	return nil
}

func (b *goBuild) addImport(name string) error {
	inModule, isOwn := strings.CutPrefix(name+"/", b.module+"/")
	switch {
	case isOwn && b.module != "":
		return b.compile(name, path.Join(b.moduleFolder, inModule))
	case strings.Contains(name, ".") || name == "C":
		return fmt.Errorf("it imports %s, which is not in the standard library", shown(name))
	case standardPackage.MatchString(name) && !slices.Contains([]string{"all", "std", "cmd", "tool", "work"}, name):
		b.standard = append(b.standard, name)
	}
	return nil
}

// findStandardPackages asks "go list" where their archives are. That runs outside the sandbox, so it is given only standard
// names.
func (b *goBuild) findStandardPackages() (config string, archives []string, err error) {
	const format = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"
	list := exec.Command(b.tool, append([]string{"list", "-e", "-deps", "-export", "-f", format}, b.standard...)...)
	list.Dir = "/"
	list.Env = append(os.Environ(), "GO111MODULE=off", "GOFLAGS=", "CGO_ENABLED=0")
	if !canWriteGoCache() {
		list.Env = append(list.Env, "GOCACHE="+filepath.Join(b.out, "cache"))
	}
	listed, err := list.Output()
	if err != nil {
		return "", nil, fmt.Errorf("go list failed: %w", err)
	}
	for line := range strings.Lines(string(listed)) {
		if _, archive, found := strings.Cut(strings.TrimSpace(line), "="); found {
			archives = append(archives, archive)
		}
	}
	return string(listed), archives, nil
}

// canWriteGoCache is false for a user with no home folder, or with somebody else's.
func canWriteGoCache() bool {
	folder, _ := os.UserCacheDir() // with none, the folder cannot be made
	folder = cmp.Or(os.Getenv("GOCACHE"), folder)
	if os.MkdirAll(folder, 0o700) != nil {
		return false
	}
	trial, err := os.MkdirTemp(folder, "guessh")
	return err == nil && os.Remove(trial) == nil
}
