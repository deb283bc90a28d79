package check

import (
	"context"
	"strings"
	"time"
)

const (
	maxOutput = 64 << 10 // between two answers
	maxStderr = 1 << 20
	// strangeWait is how long a line that we do not know must stand to count as a prompt.
	strangeWait = time.Second
)

// A response is what the program printed after one answer, up to where it waited or ended.
type response struct {
	text    string
	stderr  string // the end of it
	exited  bool
	stalled bool // it went quiet with no prompt
}

// say types an answer, and returns the response.
func (t *talk) say(answer string) (response, error) {
	t.send(answer)
	return t.listen(answer, t.Timeout)
}

func (t *talk) send(answer string) {
	t.typed = append(t.typed, answer)
	t.process.send(answer + "\n")
}

// listen gives up after patience without output, or six times that with no prompt.
func (t *talk) listen(answer string, patience time.Duration) (response, error) {
	var r response
	var raw string
	stderrSize, begun := 0, time.Now()
	for lastOutput := begun; t.ctx.Err() == nil; {
		stdout, stderr, exited := t.process.read(50 * time.Millisecond)
		if stdout+stderr != "" {
			lastOutput = time.Now()
			raw += stdout + t.wording.dialogueIn(stderr)
			r.text, r.stderr = withoutEcho(raw, answer), tail(r.stderr+stderr, 2000)
			stderrSize += len(stderr)
		}
		r.exited = exited
		switch quiet := time.Since(lastOutput); {
		case len(raw) > maxOutput || stderrSize > maxStderr || time.Since(begun) > 6*patience:
			return r, t.fault(runs, "The program floods its output: it printed on and on without waiting for an answer.", r)
		case exited || t.awaitsAnswer(&r, quiet, patience):
			return r, nil
		case quiet > patience:
			r.stalled = true
			return r, nil
		}
	}
	return r, context.Cause(t.ctx)
}

// awaitsAnswer learns the program's own prompts, so that each costs only one wait.
func (t *talk) awaitsAnswer(r *response, quiet, patience time.Duration) bool {
	last, longEnough := t.wording.lastShape(r.text), quiet > min(strangeWait, patience)
	if t.wording.isPrompt(last) {
		// A prompt's trailing space or newline may still be on its way.
		return !t.Strict || t.report.failed(text) || t.wording.endsInExactPrompt(r.text) || t.wording.anyKey.MatchString(last) || longEnough
	}
	switch onStderr := r.stderr[strings.LastIndex(r.stderr, "\n")+1:]; {
	case !longEnough:
		return false
	case strings.TrimSpace(onStderr) != "":
		r.text += onStderr
	case !t.wording.isStrange(last):
		return false
	}
	t.wording.learn(r.text)
	return true
}

// withoutEcho undoes the terminal's line endings, and drops the echo that a
// remote terminal or a line editor gives.
func withoutEcho(raw, answer string) string {
	printed := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n").Replace(strings.TrimRight(raw, "\r"))
	if before, after, found := strings.Cut(printed, answer+"\n"); found && answer != "" && strings.TrimSpace(before) == "" {
		return before + after
	}
	return printed
}

func tail(text string, size int) string { return text[max(0, len(text)-size):] }
