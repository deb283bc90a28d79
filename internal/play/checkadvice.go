package play

import (
	"cmp"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/play/handout"
)

// CheckAdviceCommand stands in for check on a server that has no checker.
func CheckAdviceCommand() cli.Command {
	return cli.Command{
		Name: "check", For: cli.Marking, Summary: "Say how to check your program on your own machine",
		Examples: []string{"check hints"},
		New:      func() cli.Runner { return &CheckAdvice{} },
	}
}

// CheckAdvice says how to check a program on one's own machine. Any server runs it for a check with no --file.
type CheckAdvice struct {
	Rules string `arg:"" optional:"" help:"The game, as help lists it"`
}

// JoinWords drops the program and the options that the real command would take.
func (*CheckAdvice) JoinWords(_ *cli.Session, args []string) ([]string, error) {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return nil, nil
	}
	return args[:1], nil
}

// Run ends as bad usage, so that no script takes this for a pass.
func (c *CheckAdvice) Run(s *cli.Session) error {
	file, _ := s.Assignments.Find(strings.TrimSuffix(c.Rules, assignment.Extension)) // a server takes no paths
	s.Console.Print(handout.CheckCommands(cmp.Or(file, s.Default), s.Host))
	return exit.BadUsage.Errorf(
		"the server cannot see your program, so nothing was checked; run the above on your own machine, with guessh installed",
	)
}
