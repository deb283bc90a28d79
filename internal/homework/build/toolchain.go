package build

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A toolchain is an installed compiler or interpreter.
type toolchain struct {
	Tools
	program   string
	standards []string
}

func (t Tools) with(more Tools) Tools {
	return Tools{
		Path:     slices.Concat(t.Path, more.Path),
		Readable: slices.Concat(t.Readable, more.Readable),
		Identity: t.Identity + more.Identity,
		Version:  cmp.Or(t.Version, more.Version),
	}
}

func (p *Planner) toolchain(lang language) (toolchain, error) {
	find, _ := p.toolchains.LoadOrStore(lang.name, sync.OnceValues(lang.findToolchain))
	return find.(func() (toolchain, error))()
}

// findToolchain finds the real program behind pyenv, rustup and their like, since those need a home folder that the sandbox
// hides.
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
		tools := installation(program)
		tools.Version = lang.versionOf(program)
		return toolchain{Tools: tools, program: program, standards: lang.standardsOf(program)}, nil
	}
	return toolchain{}, fmt.Errorf("it is in %s, and %s is %w", lang.name, lang.programs[0], ErrNotInstalled)
}

// ErrNotInstalled is the end of the error for a language that this machine lacks.
var ErrNotInstalled = errors.New("not installed here")

var versionNumber = regexp.MustCompile(`\d+(\.\d+)+|\d+`)

// versionOf names the compiler, as in "gcc 14.2.0".
func (lang language) versionOf(compiler string) string {
	said, _ := exec.Command(compiler, cmp.Or(lang.versionArg, "--version")).CombinedOutput() // with no number, the name must do
	said = bytes.TrimPrefix(said, []byte(filepath.Base(compiler)))
	return strings.TrimSpace(filepath.Base(compiler) + " " + string(versionNumber.Find(said)))
}

// standardsOf gives the newest that the compiler has, and then the older ones.
func (lang language) standardsOf(compiler string) []string {
	for i, standard := range lang.standards {
		if i == len(lang.standards)-1 || exec.Command(compiler, append([]string{standard}, lang.emptyProgram...)...).
			Run() == nil {
			return slices.Compact(append([]string{standard}, lang.olderStandards...))
		}
	}
	return nil
}

func lookPath(name string) (string, error) {
	found, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(found)
}

// installation lists the folders that a program needs, such as lib beside its bin. It leaves out their parent, which may be a
// home folder.
func installation(program string) (tools Tools) {
	real, _ := filepath.EvalSymlinks(program)
	tools.Path = []string{filepath.Dir(program)}
	if info, err := os.Stat(program); err == nil {
		tools.Identity = fmt.Sprint(real, " ", info.Size(), " ", info.ModTime().Unix(), "\n")
	}
	for _, file := range []string{program, cmp.Or(real, program)} {
		tools.Readable = append(tools.Readable, file)
		if filepath.Base(filepath.Dir(file)) != "bin" {
			continue
		}
		for _, pattern := range besideBin {
			found, _ := filepath.Glob(filepath.Join(filepath.Dir(filepath.Dir(file)), pattern))
			tools.Readable = append(tools.Readable, found...)
		}
	}
	return tools
}

var besideBin = []string{
	"bin", "lib", "lib64", "libexec", "include", "conf", "pkg/tool", "pyvenv.cfg", "ssl/openssl.cnf", "*-linux-gnu",
}

// ToolsFor finds the installations of whichever words of a command are programs on the PATH.
func (p *Planner) ToolsFor(words []string) (tools Tools) {
	for _, word := range words {
		program, err := lookPath(word)
		if err != nil || strings.Contains(word, "/") && !filepath.IsAbs(word) {
			continue
		}
		found := installation(program)
		for _, lang := range languages {
			if slices.Contains(lang.programs, word) || word == lang.companion {
				if real, err := p.toolchain(lang); err == nil {
					found = real.with(found)
				}
			}
		}
		tools = tools.with(found)
	}
	return tools
}
