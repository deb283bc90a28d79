//go:build linux

package acceptance

import (
	"strings"
	"testing"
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

func TestWhatAnEditorAddsDoesNoHarmAndOurAgeCostsNothing(t *testing.T) {
	t.Parallel()
	need(t, "gcc", "python3", "node", "javac")
	c, python := solution(t, "guess.c"), solution(t, "guess.py")
	out := t.TempDir()
	run(t, "", markCommand(t, folderOf(t, map[string]string{
		"studio.c":       "#include \"stdafx.h\"\n#include <Windows.h>\n#include <conio.h>\n" + c,
		"bool.c":         c + "bool done = false;",
		"notebook.py":    "# In[1]:\nget_ipython().system('pip list')\nif True:\n    !ls\nnote = '''\n!keep\n'''\nassert len(note) == 7\n" + python,
		"promptsync.js":  `const ask = require("prompt-sync")({sigint: true});` + nodeGame,
		"readline.js":    "import { questionInt as ask } from 'readline-sync';\n" + nodeGame,
		"keys.js":        `const ask = require("readline-sync").keyIn;` + nodeGame,
		"fstring.py":     strings.Replace(python, `"Up."`, `f"{"Up"}."`, 1),
		"slip.py":        strings.Replace(python, `"Up."`, `f"{Up."`, 1),
		"compact-1.java": compactJava,
	}), out)...).Want(t, 0, "", "")
	fullOr := func(version string) string { return "(" + fullMarks + "|no /8 .*newer compiler.*" + version + ")" }
	wantGrades(t, out, map[string]string{
		"studio": fullMarks, "bool": fullMarks, "notebook": fullMarks, "promptsync": fullMarks, "readline": fullMarks,
		"keys": "no /8 .*node:readline", "fstring": fullOr("Python 3.12"), "slip": "no 0/8", "compact-1": fullOr("Java 25"),
	})
}
