package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/guessh/game"
)

// A talk is one run of the program.
type talk struct {
	*checker
	process process
	typed   []string
	last    response // to the guess that won the latest round
}

// visit starts the program, plays from its first prompt, and then ends it whatever its state.
func (c *checker) visit(play func(*talk) error) error {
	process, err := start(c.Program)
	if err != nil {
		return err
	}
	defer process.stop()
	t := &talk{checker: c, process: process}
	opening, err := t.listen("", c.Timeout)
	if err != nil {
		return err
	}
	prompt := cmp.Or(c.text.AskMin, c.text.AskMax, c.text.FirstMenu)
	if err := t.expect(opening, c.text.Welcome, prompt); err != nil {
		return err
	}
	return play(t)
}

// wholeGame is visit, with a proper goodbye after the last round.
func (c *checker) wholeGame(play func(*talk) error) error {
	return c.visit(func(t *talk) error {
		if err := play(t); err != nil {
			return err
		}
		return t.leave()
	})
}

// answer types an answer, and expects the given lines and then a prompt.
func (t *talk) answer(answer, lines, prompt string) error {
	r, err := t.say(answer)
	if err != nil {
		return err
	}
	return t.expect(r, lines, prompt)
}

// expect returns a fault only if play cannot go on.
func (t *talk) expect(r response, lines, prompt string) error {
	switch last := t.wording.lastShape(r.text); {
	case r.exited || r.stalled:
		return t.noPrompt(r, prompt)
	case last == t.wording.lastShape(prompt) || !slices.Contains(t.wording.prompts, last):
		t.compare(r.text, lines+prompt)
	case t.Rules == game.Classic && prompt != t.text.AskGuess && last != t.wording.lastShape(t.text.AskGuess):
		t.fail(menus, t.describe("This is the wrong menu. Only the first one leaves out (q)uit.", r)+expected(prompt))
	default:
		return fault{prompts, t.describe("The program asked the wrong question.", r) + expected(prompt)}
	}
	return nil
}

// noPrompt tells a prompt that comes late from a program that has stopped, by answering anyway.
func (t *talk) noPrompt(r response, prompt string) error {
	if r.exited {
		ending, _ := t.process.ending()
		return fault{runs, t.describe("The program "+ending+" before the game was over.", r) + expected(prompt)}
	}
	if t.process.closedInput() {
		return t.fault(runs, "The program has closed its input, so it cannot read an answer.", r)
	}
	detail := t.describe("", r) + expected(prompt)
	t.send("1")
	late, err := t.listen("1", min(t.Timeout, 2*time.Second))
	if t.ctx.Err() != nil {
		return err
	}
	if strings.TrimSpace(late.text+late.stderr) == "" {
		return fault{runs, fmt.Sprintf("The program hangs: it said nothing for %v, and did not react to an answer.", t.Timeout) + detail}
	}
	return fault{prompts, "The program waited for an answer without showing its prompt. Print the prompt, and flush it, before you read." +
		detail + field("after 1⏎", late.text)}
}

// leave ends the game after a round, and sees the program out.
func (t *talk) leave() (err error) {
	r := t.last
	switch t.Rules {
	case game.Hints:
		r, err = t.farewell("n", t.text.Goodbye, t.Timeout)
	case game.Classic:
		r, err = t.farewell("q", "", 300*time.Millisecond) // it may wait for a key without saying so
	}
	if err == nil && (t.Rules == game.Classic || t.wording.anyKey.MatchString(r.text)) {
		r, err = t.pressKeys(r)
	}
	if err == nil && !t.report.failed(exits) {
		t.judgeExit(r)
	}
	return err
}

func (t *talk) farewell(answer, goodbye string, patience time.Duration) (response, error) {
	t.send(answer)
	r, err := t.listen(answer, patience)
	if err == nil {
		t.compare(r.text, goodbye)
	}
	return r, err
}

// pressKeys presses Enter more than once, since a change of terminal mode can discard it.
func (t *talk) pressKeys(r response) (_ response, err error) {
	for begun := time.Now(); err == nil && !r.exited && !t.report.failed(exits) && time.Since(begun) < t.Timeout; {
		t.process.send("\n")
		r, err = t.listen("", 300*time.Millisecond)
		_ = t.sleep(5 * time.Millisecond) // in case every key only brings a prompt back
	}
	return r, err
}

func (t *talk) judgeExit(r response) {
	if !r.exited {
		t.fail(exits, t.describe("The game was over, but the program hangs on instead of exiting.", r))
		t.wording.learn(r.text) // so as not to wait for it again
	} else if ending, clean := t.process.ending(); !clean {
		t.fail(exits, t.describe("The game was over, and the program "+ending+". It should exit with status 0.", r))
	} else if t.process.leftChildren() {
		t.fail(exits, "The program exited, but left a child process running. Wait for whatever you start.")
	}
	t.report.pass(exits)
}

// compare holds what was printed against the assignment's text.
func (t *talk) compare(got, want string) {
	got = t.wording.anyKey.ReplaceAllString(got, "")
	gotLines, wantLines := lines(got), lines(want)
	if t.Strict {
		gotLines, wantLines = slices.Collect(strings.Lines(got)), slices.Collect(strings.Lines(want))
	}
	if !slices.Equal(gotLines, wantLines) {
		t.fail(text, "The text differs from the assignment's."+t.typedSoFar()+difference(gotLines, wantLines))
	}
}

func (t *talk) fault(check Name, problem string, r response) error {
	return fault{check, t.describe(problem, r)}
}
