package build

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var standardPackage = regexp.MustCompile(`^[a-z][a-z0-9]*(/[a-z0-9]+)*$`)

// goRecipe calls the compiler and the linker itself. "go build" needs a cache that it can write,
// and a fresh one for each student would mean compiling the standard library each time.
func goRecipe(p project) (Recipe, error) {
	files := slices.DeleteFunc(append([]string{p.main}, p.helpers...), func(file string) bool {
		return path.Dir(file) != path.Dir(p.main) || strings.HasSuffix(file, "_test.go")
	})
	imports := []string{"runtime"}
	for _, file := range files {
		// The compiler reports any mistake.
		parsed, _ := parser.ParseFile(token.NewFileSet(), file, p.sources[file], parser.ImportsOnly)
		for _, spec := range parsed.Imports {
			name := strings.Trim(spec.Path.Value, "\"`")
			if strings.Contains(name, ".") || name == "C" {
				return Recipe{}, fmt.Errorf("it imports %s, which is not in the standard library", shown(name))
			} else if standardPackage.MatchString(name) && !slices.Contains([]string{"all", "std", "cmd", "tool", "work"}, name) {
				imports = append(imports, name)
			}
		}
	}
	// Only names of standard packages reach this command, which runs unconfined.
	list := exec.Command(p.tool, append([]string{
		"list", "-e", "-deps", "-export", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}",
	}, imports...)...)
	list.Dir, list.Env = "/", append(os.Environ(), "GO111MODULE=off", "GOFLAGS=", "CGO_ENABLED=0")
	packages, err := list.Output()
	if err != nil {
		return Recipe{}, fmt.Errorf("go list failed: %w", err)
	}
	var readable []string
	for line := range strings.Lines(string(packages)) {
		_, archive, _ := strings.Cut(strings.TrimSpace(line), "=")
		readable = append(readable, archive)
	}
	config, object := filepath.Join(p.out, "importcfg"), filepath.Join(p.out, "main.a")
	tools := filepath.Join(filepath.Dir(p.tool), "..", "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH)
	return Recipe{
		Steps: [][]string{
			append([]string{
				filepath.Join(tools, "compile"), "-p", "main", "-pack", "-importcfg", config, "-o", object,
			}, p.paths(files...)...),
			{filepath.Join(tools, "link"), "-s", "-w", "-importcfg", config, "-o", p.program(), object},
		},
		Run: []string{p.program()}, Tools: Tools{Readable: slices.DeleteFunc(readable, func(path string) bool {
			return path == ""
		})},
	}, os.WriteFile(config, packages, 0o600)
}
