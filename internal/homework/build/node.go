package build

import (
	_ "embed"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

var hasImports = regexp.MustCompile(`(?m)^import\s`)

func javaScriptRecipe(p project) (Recipe, error) {
	folder := filepath.Join(p.root, path.Dir(p.main))
	if path.Ext(p.main) == ".js" && hasImports.MatchString(p.sources[p.main]) { // an older Node does not notice a module
		if err := os.WriteFile(filepath.Join(folder, "package.json"), []byte(`{"type": "module"}`), 0o600); err != nil {
			return Recipe{}, err
		}
	}
	main := p.paths(p.main)[0]
	return Recipe{
		Ways:   []Way{{{p.tool, "--check", main}}},
		Run:    []string{p.tool, main},
		Sample: Sample{Name: "JavaScript", Files: map[string]string{"sample.js": "require('readline'); console.log('ok')\n"}},
	}, replaceKeyboardLibraries(folder, strings.Join(p.ownSources(), "\n"))
}

//go:embed keyboard.js
var keyboardLibrary string

// replaceKeyboardLibraries puts ours in place of prompt-sync and readline-sync, which open /dev/tty and so cannot be played.
func replaceKeyboardLibraries(folder, source string) error {
	for _, name := range []string{"prompt-sync", "readline-sync"} {
		if !strings.Contains(source, name) {
			continue
		}
		library := filepath.Join(folder, "node_modules", name)
		if err := errors.Join(os.RemoveAll(library), os.MkdirAll(library, 0o700)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(library, "index.js"), []byte(keyboardLibrary), 0o600); err != nil {
			return err
		}
	}
	return nil
}
