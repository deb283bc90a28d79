//go:build linux

package acceptance

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/guessh/internal/sshtest"
)

const nodeGame = `const secret = 1 + Math.floor(Math.random() * 4);
for (let count = 1; ; count++) {
  const guess = Number(ask("Número: "));
  if (guess === secret) { console.log("Yes, in " + count + "."); break; }
  console.log(guess < secret ? "Up." : "Down.");
}`

const compactJava = `public record Range(int top) {}
class Counter { int count; }
void main() {
    int secret = 1 + new Random().nextInt(new Range(4).top());
    for (var counter = new Counter(); ; ) {
        int guess = Integer.parseInt(IO.readln("Número: "));
        counter.count++;
        if (guess == secret) { IO.println("Yes, in " + counter.count + "."); return; }
        IO.println(guess < secret ? "Up." : "Down.");
    }
}`

func TestWhatAnEditorAddsDoesNoHarm(t *testing.T) {
	t.Parallel()
	need(t, "gcc", "python3", "node", "javac")
	needSandbox(t)
	c, python := solution(t, "guess.c"), solution(t, "guess.py")
	folder := folderOf(t, map[string]string{
		"studio.c":      "#include \"stdafx.h\"\n#include <Windows.h>\n#include <conio.h>\n" + c,
		"bool.c":        c + "bool done = false;",
		"notebook.py":   "# In[1]:\nget_ipython().system('pip list')\nif True:\n    !ls\nnote = '''\n!keep\n'''\nassert len(note) == 7\n" + python,
		"promptsync.js": `const ask = require("prompt-sync")({sigint: true});` + nodeGame,
		"readline.js":   "import { questionInt as ask } from 'readline-sync';\n" + nodeGame,
		"keys.js":       `const ask = require("readline-sync").keyIn;` + nodeGame,
		"warning.py":    `print(end="\o/" * 0)` + "\n" + python,
		"limit.js":      `const ask = require("prompt-sync")(), options = {limit: 3};` + nodeGame,
		"cells.ipynb":   notebookOf(t, "%%bash\nls\n", "%%html\n<b>Hi</b>\n", "! pip list\n"+python),
		"case/main.c":   "#include \"secret.h\"\n" + c, "case/Secret.h": "",
		"intro/g.py": "open('intro.txt').close()\n" + python, "intro/Intro.txt": "Hello",
		"fstring.py":     strings.Replace(python, `"Up."`, `f"{"Up"}."`, 1),
		"slip.py":        strings.Replace(python, `"Up."`, `f"{Up."`, 1),
		"compact-1.java": compactJava,
	})
	const full, nothing = `Score: 10 of 10\n\d+ passed, 0 failed\n`, "Score: 0 of 10"
	const ifNewEnough = full + "|" + nothing
	for work, want := range map[string]string{
		"studio.c": full, "bool.c": full, "notebook.py": full, "promptsync.js": full, "readline.js": full,
		"warning.py": full, "limit.js": full, "cells.ipynb": full, "case": full, "intro": full,
		"keys.js": "(?s)no score.*node:readline", "fstring.py": ifNewEnough, "slip.py": nothing, "compact-1.java": ifNewEnough,
	} {
		report := run(t, "", "guessh", "check", classFile("short.toml"), "--source", "--sandbox", filepath.Join(folder, work))
		if !regexp.MustCompile(want).MatchString(report.Stdout) {
			t.Errorf("%s: want %q in:\n%s%s", work, want, report.Stdout, report.Stderr)
		}
	}
}

func notebookOf(t *testing.T, cells ...string) string {
	for i, code := range cells {
		source, err := json.Marshal(code)
		sshtest.Check(t, err)
		cells[i] = `{"cell_type": "code", "source": ` + string(source) + `}`
	}
	return `{"cells": [` + strings.Join(cells, ",") + `]}`
}
