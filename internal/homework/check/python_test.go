package check_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/homework/process/processtest"
)

// A pythonProgram is written in the part of Python that Starlark shares. So it runs
// inside the test, where a check of a thousand games takes a moment.
type pythonProgram struct{ compiled *starlark.Program }

func readTestFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func compilePython(t testing.TB, source string) pythonProgram {
	t.Helper()
	options := &syntax.FileOptions{While: true, TopLevelControl: true, GlobalReassign: true}
	source = strings.Replace(source, "from random import randint", "", 1)
	// As in Python, an unknown name is an error only once it is used.
	isKnown := func(name string) bool { return !starlark.Universe.Has(name) }
	_, compiled, err := starlark.SourceProgramOptions(options, "guess.py", source, isKnown)
	if err != nil {
		t.Fatal(err, "\n", source)
	}
	return pythonProgram{compiled}
}

// run returns the state that the program ends in, which is Silent for an endless loop.
func (p pythonProgram) run(c console, randint func(low, high int64) int64) (process.State, process.Exit) {
	const mostSteps = 20_000 // between two answers
	state := process.Exited
	thread := &starlark.Thread{Print: func(_ *starlark.Thread, line string) { c.Print(line + "\n") }}
	thread.SetMaxExecutionSteps(mostSteps)
	thread.OnMaxSteps = func(*starlark.Thread) {
		state = process.Silent
		thread.Cancel("it loops")
	}
	builtins := starlark.StringDict{}
	define := func(name string, call func(starlark.Tuple) (starlark.Value, error)) {
		builtins[name] = starlark.NewBuiltin(name,
			func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
				return call(args)
			})
	}
	number := func(value starlark.Value) float64 {
		n, _ := starlark.AsFloat(value)
		return n
	}
	define("input", func(args starlark.Tuple) (starlark.Value, error) {
		prompt, _ := starlark.AsString(args[0])
		line, err := c.AskLine(prompt)
		thread.SetMaxExecutionSteps(thread.ExecutionSteps() + mostSteps)
		return starlark.String(line), err
	})
	define("randint", func(args starlark.Tuple) (starlark.Value, error) {
		low, high := int64(number(args[0])), int64(number(args[1]))
		if high < low {
			return nil, fmt.Errorf("empty range from %d to %d", low, high)
		}
		return starlark.MakeInt64(randint(low, high)), nil
	})
	define("round", func(args starlark.Tuple) (starlark.Value, error) {
		scale := math.Pow(10, number(args[1]))
		return starlark.Float(math.Round(number(args[0])*scale) / scale), nil
	})
	if _, err := p.compiled.Init(thread, builtins); err != nil {
		return state, process.Exit{Status: 1}
	}
	return state, process.Exit{}
}

func (p pythonProgram) machine() *processtest.Machine {
	return &processtest.Machine{Faketime: true, Main: func(t *processtest.Terminal) {
		state, exit := p.run(t, func(low, high int64) int64 { return low + t.Random.Int64N(high-low+1) })
		if state != process.Exited {
			t.Become(state)
		}
		t.Exit = exit
		if !exit.Clean() {
			t.LastWords = "Traceback (most recent call last):\n  File \"guess.py\"\nError\n"
		}
	}}
}
