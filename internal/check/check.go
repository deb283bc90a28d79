// Package check marks a program against a rule set by playing it.
//
// A talk is one run of the program, a round is one secret within it, and a
// scenario plays as many of those as it takes to decide one check.
package check

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/safetext"
)

// Config says what to check.
type Config struct {
	Rules   game.Rules
	Program []string
	Strict  bool          // trailing spaces and blank lines count
	Timeout time.Duration // for the program to say something
	// Progress is called as each scenario begins.
	Progress func(step, steps int, name Name)
}

// A checker holds what is known about the program so far.
type checker struct {
	Config
	ctx     context.Context
	text    *game.Dialogue
	wording *wording
	report  *Report
	playing scenario
	stopped bool // play cannot usefully go on
}

// A fault fails a check, and ends the scenario that met it.
type fault struct {
	check  Name
	detail string
}

func (f fault) Error() string { return f.detail }

// Run plays the program. The report has every check, even if ctx ends early.
func Run(ctx context.Context, config Config) *Report {
	tooSlow := fault{runs, "The program answers so slowly that the checks ran out of time. Take out any pauses, or raise --timeout."}
	ctx, cancel := context.WithTimeoutCause(ctx, max(time.Minute, 24*config.Timeout), tooSlow)
	defer cancel()
	text, scenarios := config.Rules.Dialogue(), plan(config.Rules)
	c := &checker{Config: config, ctx: ctx, text: text, wording: newWording(text), report: newReport(config)}
	for i, s := range scenarios {
		if !c.stopped && !slices.ContainsFunc(s.needs, c.report.failed) {
			config.Progress(i+1, len(scenarios), s.name)
			c.play(s)
		}
	}
	c.report.conclude()
	return c.report
}

func (c *checker) play(s scenario) {
	c.playing = s
	err := s.play(c)
	problem, isFault := errors.AsType[fault](err)
	switch {
	case err == nil:
		c.report.pass(s.name)
	case c.ctx.Err() != nil && isFault:
		c.report.fail(runs, problem.detail)
		c.stopped = true
	case isFault:
		c.fail(problem.check, problem.detail)
		c.stopped = problem.check == text || slices.ContainsFunc([]Name{runs, prompts, replies}, c.report.failed)
	default:
		c.report.Error = safetext.Escape(err.Error())
		c.report.fail(runs, "The program could not be checked: "+c.report.Error)
		c.stopped = true
	}
}

// fail blames the scenario for what went right until it tried its special case.
func (c *checker) fail(check Name, detail string) {
	if slices.Contains(c.playing.answersFor, check) && !c.report.failed(check) {
		check = c.playing.name
	}
	c.report.fail(check, detail)
}

// sleep ends early if the checks do.
func (c *checker) sleep(duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-c.ctx.Done():
		return context.Cause(c.ctx)
	}
}
