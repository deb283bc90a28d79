package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"example.com/guessh/internal/command"
)

func versionCommand() command.Command {
	return command.Command{
		Name:     "version",
		Summary:  "Print the version",
		Examples: []string{"version"},
		New:      func() command.Runner { return &version{} },
	}
}

type version struct{}

func (*version) Run(s *command.Session) error {
	name := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		name = info.Main.Version
	}
	s.Console.Print(fmt.Sprintf("guessh %s %s %s/%s\n", name, runtime.Version(), runtime.GOOS, runtime.GOARCH))
	return nil
}
