package build

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// paths gives each file relative to the main program's folder, so that messages are short. Its "./" keeps a name from passing
// for an option.
func (p project) paths(files ...string) (paths []string) {
	for _, file := range files {
		relative, _ := filepath.Rel(path.Dir(p.main), file) // both are relative to the root
		paths = append(paths, "./"+relative)
	}
	return paths
}

// ownSources is the text of the main program and of its helpers.
func (p project) ownSources() []string {
	sources := []string{p.sources[p.main]}
	for _, helper := range p.helpers {
		sources = append(sources, p.sources[helper])
	}
	return sources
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
	// cppSample takes as much memory to compile as any student's program.
	cppSample = `#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif
#include <iostream>
#include <random>
int main() { std::cout << "ok\n"; }
`
)

var (
	// Visual Studio makes students write scanf_s and printf_s.
	windowsNames = []string{"-Dscanf_s=scanf", "-Dprintf_s=printf"}
	// These flags allow what older compilers only warned of. C and C++ each refuse the other's.
	onceWarnings = map[string][]string{
		"c": {
			"-fcommon", "-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
			"-Wno-incompatible-pointer-types", "-Wno-return-mismatch", "-Wno-return-type",
		},
		"c++": {"-Wno-return-type", "-Wno-narrowing"},
	}
)

var (
	usesBool = regexp.MustCompile(`\b(bool|true|false)\b`)
	ownBool  = regexp.MustCompile(`\b(typedef|enum|define|const)\b[^;\n]*\b(bool|true|false)\b|\bint (true|false)\b|include\s*"`)
)

func cRecipe(p project) (Recipe, error) {
	language, sample := "c++", Sample{Name: "C++", Files: map[string]string{"sample.cpp": cppSample}}
	if strings.EqualFold(path.Ext(p.main), ".c") {
		language, sample = "c", Sample{Name: "C", Files: map[string]string{"sample.c": cSample}}
	}
	recipe := Recipe{Run: []string{p.program()}, Sample: sample}
	// Since C23, bool needs no header.
	options := onceWarnings[language]
	source := strings.Join(p.ownSources(), "\n")
	if language == "c" && usesBool.MatchString(code(source)) && !ownBool.MatchString(source) {
		options = append(slices.Clip(options), "-include", "stdbool.h")
	}
	for _, files := range p.fileSets() {
		for _, standard := range p.standards {
			compile := []string{p.tool, standard, "-w", "-pipe", "-I.", "-I../include", "-o", p.program(), "-x", language}
			compile = slices.Concat(compile, windowsNames, options, files, []string{"-lm"})
			recipe.Ways = append(recipe.Ways, Way{compile})
		}
	}
	if !includesWindowsHeader.MatchString(source) {
		return recipe, nil
	}
	// These ways come last, so that a program that really uses such a header is told that it is missing.
	for _, way := range recipe.Ways {
		recipe.Ways = append(recipe.Ways, Way{append(slices.Clone(way[0]), "-idirafter", p.out)})
	}
	return recipe, writeWindowsHeaders(p.out)
}

// windowsHeaders are those that Visual Studio puts in a new project, or that students include from habit.
var windowsHeaders = []string{"stdafx.h", "pch.h", "targetver.h", "tchar.h", "SDKDDKVer.h", "Windows.h", "windows.h", "conio.h"}

var includesWindowsHeader = regexp.MustCompile(`include\s*[<"](` + strings.Join(windowsHeaders, "|") + `)`)

// writeWindowsHeaders gives each only the standard headers that a program may count on it to include.
func writeWindowsHeaders(folder string) error {
	const standard = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
	for _, name := range windowsHeaders {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(standard), 0o600); err != nil {
			return err
		}
	}
	return nil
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
