package build

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A toolchain is an installed compiler or interpreter.
type toolchain struct {
	Tools
	program string
}

func (p *Planner) toolchain(lang language) (toolchain, error) {
	find, _ := p.toolchains.LoadOrStore(lang.name, sync.OnceValues(lang.findToolchain))
	return find.(func() (toolchain, error))()
}

// findToolchain sees through pyenv, rustup and their like, which need a whole home folder to work.
func (lang language) findToolchain() (toolchain, error) {
	for _, name := range lang.programs {
		program, err := lookPath(name)
		if err != nil {
			continue
		}
		if lang.whereArgs != nil {
			locate := exec.Command(program, lang.whereArgs...)
			locate.Dir = "/"
			said, _ := locate.CombinedOutput()
			found := lang.wherePattern.FindSubmatch(said)
			if found == nil {
				continue
			}
			program = string(found[1]) + lang.pathSuffix
		}
		return toolchain{Tools: installation(program), program: program}, nil
	}
	return toolchain{}, fmt.Errorf("it is in %s, and %s is not installed here", lang.name, lang.programs[0])
}

func lookPath(name string) (string, error) {
	found, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(found)
}

// installation lists the usual folders beside a program's own, and not their parent, which may be a home folder.
func installation(program string) (tools Tools) {
	real, _ := filepath.EvalSymlinks(program)
	tools.Path = []string{filepath.Dir(program)}
	for _, file := range []string{program, cmp.Or(real, program)} {
		tools.Readable = append(tools.Readable, file)
		if filepath.Base(filepath.Dir(file)) != "bin" {
			continue
		}
		for _, pattern := range []string{
			"bin", "lib", "lib64", "libexec", "include", "conf", "pkg/tool", "pyvenv.cfg", "*-linux-gnu",
		} {
			found, _ := filepath.Glob(filepath.Join(filepath.Dir(filepath.Dir(file)), pattern))
			tools.Readable = append(tools.Readable, found...)
		}
	}
	return tools
}

// ToolsFor finds the installations of whichever words of a command are programs on the PATH.
func (p *Planner) ToolsFor(words []string) (tools Tools) {
	for _, word := range words {
		program, err := lookPath(word)
		if err != nil || strings.Contains(word, "/") && !filepath.IsAbs(word) {
			continue
		}
		found, name := installation(program), map[string]string{"java": "javac", "cargo": "rustc"}[word]
		for _, lang := range languages {
			if slices.Contains(lang.programs, cmp.Or(name, word)) {
				if real, err := p.toolchain(lang); err == nil {
					found = Tools{
						Path:     append(slices.Clip(real.Path), found.Path...),
						Readable: slices.Concat(real.Readable, found.Readable),
					}
				}
			}
		}
		tools.Path, tools.Readable = append(tools.Path, found.Path...), append(tools.Readable, found.Readable...)
	}
	return tools
}
