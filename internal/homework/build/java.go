package build

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	javaPackage = regexp.MustCompile(`\bpackage\s+([\w.]+)\s*;`)
	publicType  = regexp.MustCompile(`\bpublic\s+(?:(?:final|abstract)\s+)*(?:class|interface|enum|record)\s+([\pL\pN_$]+)`)
	javaMain    = regexp.MustCompile(`\bvoid\s+main\s*\(`)
	javaClass   = regexp.MustCompile(`\bclass\s+([\pL\pN_$]+)`)
)

const javaSample = `class Sample { public static void main(String[] a) { System.out.println("ok"); } }`

// javaRecipe first gives each file the name of its public class, which Canvas may have changed.
func javaRecipe(p project) (Recipe, error) {
	source := code(p.sources[p.main])
	class, isFileTheClass := mainClass(source, stem(p.main)), javaMain.MatchString(topLevel(source))
	if isFileTheClass {
		class = classOfFile(p.main, source)
	}
	if found := javaPackage.FindStringSubmatch(source); found != nil {
		class = found[1] + "." + class
	}
	rename := func(file string) string {
		name := stem(file)
		if file == p.main && isFileTheClass {
			name = class
		} else if found := publicType.FindStringSubmatch(topLevel(code(p.sources[file]))); found != nil {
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
	java := append([]string{strings.TrimSuffix(p.tool, "c")}, javaOptions...)
	recipe := Recipe{
		Run: append(java,
			"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dsun.stdout.encoding=UTF-8", "-cp", p.out, class),
		Sample: Sample{Name: "Java", Files: map[string]string{"Sample.java": javaSample}},
	}
	compile := []string{p.tool, "-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", p.out}
	for _, option := range javaOptions {
		compile = append(compile, "-J"+option)
	}
	for _, files := range p.fileSets() {
		recipe.Ways = append(recipe.Ways, Way{slices.Concat(compile, files)})
	}
	return recipe, nil
}

// javaOptions make it start quickly, and keep its own warnings out of the program's output.
var javaOptions = []string{
	"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms16m", "-Xmx512m",
	"-XX:+IgnoreUnrecognizedVMOptions", "-Xlog:disable",
}

var javaName = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

// classOfFile names the class of a file whose main stands outside any class, as Java 25 allows. The file is then the class.
func classOfFile(file, code string) string {
	declaresName := regexp.MustCompile(`\b(class|interface|enum|record)\s+` + regexp.QuoteMeta(stem(file)) + `\b`)
	if !javaName.MatchString(stem(file)) || declaresName.MatchString(code) {
		return "MainProgram"
	}
	return stem(file)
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
	if at := javaMain.FindStringIndex(code); at != nil {
		code = code[:at[0]]
	}
	for _, found := range javaClass.FindAllStringSubmatch(topLevel(code), -1) {
		otherwise = found[1]
	}
	return otherwise
}
