package build

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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

// fileSets is all the files, and then the main one alone, for when a file that it does not need is broken.
func (p project) fileSets() [][]string {
	sets := [][]string{p.paths(append([]string{p.main}, p.helpers...)...)}
	if len(p.helpers) > 0 {
		sets = append(sets, p.paths(p.main))
	}
	return sets
}

const (
	cSample = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) { puts(\"ok\"); return 0; }\n"
	// This takes as much memory to compile as any student's.
	cppSample = `#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif
#include <iostream>
#include <random>
int main() { std::cout << "ok\n"; }
`
)

var (
	// Visual Studio makes students write these.
	windowsNames = []string{"-Dscanf_s=scanf", "-Dprintf_s=printf"}
	// Older compilers only warned of these. Each language complains of the other's flags.
	onceWarnings = map[string][]string{
		"c": {
			"-fcommon", "-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
			"-Wno-incompatible-pointer-types", "-Wno-return-mismatch", "-Wno-return-type",
		},
		"c++": {"-Wno-return-type", "-Wno-narrowing"},
	}
)

func cRecipe(p project) (Recipe, error) {
	language, sample := "c++", Sample{Name: "C++", Files: map[string]string{"sample.cpp": cppSample}}
	if strings.EqualFold(path.Ext(p.main), ".c") {
		language, sample = "c", Sample{Name: "C", Files: map[string]string{"sample.c": cSample}}
	}
	recipe := Recipe{Run: []string{p.program()}, Sample: sample}
	for _, files := range p.fileSets() {
		for _, standard := range p.standards {
			compile := []string{p.tool, standard, "-w", "-pipe", "-I.", "-I../include", "-o", p.program(), "-x", language}
			compile = slices.Concat(compile, windowsNames, onceWarnings[language], files, []string{"-lm"})
			recipe.Ways = append(recipe.Ways, Way{compile})
		}
	}
	return recipe, nil
}

func pythonRecipe(p project) (Recipe, error) {
	main := p.paths(p.main)[0]
	return Recipe{
		Ways:   []Way{{{p.tool, "-I", "-m", "py_compile", main}}},
		Run:    []string{p.tool, main},
		Env:    []string{"PYTHONUTF8=1"},
		Sample: Sample{Name: "Python", Files: map[string]string{"sample.py": "import math, random, time\nprint('ok')\n"}},
	}, nil
}

var hasImports = regexp.MustCompile(`(?m)^import\s`)

func javaScriptRecipe(p project) (Recipe, error) {
	if path.Ext(p.main) == ".js" && hasImports.MatchString(p.sources[p.main]) { // older Nodes need to be told
		manifest := filepath.Join(p.root, path.Dir(p.main), "package.json")
		if err := os.WriteFile(manifest, []byte(`{"type": "module"}`), 0o600); err != nil {
			return Recipe{}, err
		}
	}
	main := p.paths(p.main)[0]
	return Recipe{
		Ways:   []Way{{{p.tool, "--check", main}}},
		Run:    []string{p.tool, main},
		Sample: Sample{Name: "JavaScript", Files: map[string]string{"sample.js": "require('readline'); console.log('ok')\n"}},
	}, nil
}
