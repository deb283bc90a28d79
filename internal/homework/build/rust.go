package build

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	hasDependencies = regexp.MustCompile(`\[dependencies\]\s*(#.*\s*)*\w|\[dependencies\.`)
	namesEdition    = regexp.MustCompile(`(?m)^\s*edition\s*=\s*["'](\d{4})["']`)
	usesRand        = regexp.MustCompile(`\brand::`)
)

const rustSample = "fn main() { println!(\"ok\"); }\n"

// rustRecipe uses Cargo only for crates, and only those that the teacher has already fetched.
func rustRecipe(p project) (Recipe, error) {
	folder := path.Dir(path.Dir(p.main))
	manifest, _ := os.ReadFile(filepath.Join(p.root, folder, "Cargo.toml")) // there need be none
	sample := Sample{Name: "Rust", Files: map[string]string{"src/main.rs": rustSample}}
	editions, editionLine := p.standards, ""
	if found := namesEdition.FindSubmatch(manifest); found != nil {
		editions, editionLine = []string{"--edition=" + string(found[1])}, fmt.Sprintf("edition = %q\n", found[1])
		sample.Name += " " + string(found[1])
	}
	sample.Files["Cargo.toml"] = "[package]\nname = \"sample\"\nversion = \"0.1.0\"\n" + editionLine
	_, hasLibrary := p.sources[path.Join(folder, "src/lib.rs")]
	if hasDependencies.Match(manifest) || hasLibrary && manifest != nil {
		sample.Name += " with Cargo"
		sample.Files["src/lib.rs"] = "pub fn nothing() {}\n"
		return cargoRecipe(p, filepath.Join(p.root, folder), sample)
	}
	if usesRand.MatchString(code(p.sources[p.main])) && !strings.Contains(p.sources[p.main], "mod rand") {
		return Recipe{}, errors.New("it uses the rand crate, and has no Cargo.toml that says which version")
	}
	recipe := Recipe{Run: []string{p.program()}, Sample: sample}
	for _, edition := range editions {
		compile := []string{p.tool, edition, "--crate-name=program", "-Awarnings", "-o", p.program(), p.paths(p.main)[0]}
		recipe.Ways = append(recipe.Ways, Way{compile})
	}
	return recipe, nil
}

func cargoRecipe(p project, folder string, sample Sample) (Recipe, error) {
	home, _ := os.UserHomeDir()
	cargoHome := cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(home, ".cargo"))
	shared := []string{filepath.Join(cargoHome, "registry"), filepath.Join(cargoHome, "config.toml")}
	for _, path := range shared {
		if err := os.Symlink(path, filepath.Join(p.out, filepath.Base(path))); err != nil {
			return Recipe{}, err
		}
	}
	_ = os.Remove(filepath.Join(folder, "Cargo.lock")) // it may name versions that are not here
	cargo := filepath.Join(filepath.Dir(p.tool), "cargo")
	return Recipe{
		Dir:    folder,
		Ways:   []Way{{{cargo, "install", "--quiet", "--offline", "--debug", "--path=."}}},
		Env:    []string{"CARGO_HOME=" + p.out, "RUSTFLAGS=-Awarnings"},
		Tools:  Tools{Readable: shared},
		Sample: sample,
	}, nil
}
