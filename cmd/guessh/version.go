package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"example.com/guessh/internal/command"
)

var release string // only the linker sets it, for make dist

func versionCommand() command.Command {
	return command.Command{
		Name:     "version",
		For:      command.Hosting,
		Summary:  "Print the version",
		Examples: []string{"version"},
		New:      func() command.Runner { return &version{} },
	}
}

type version struct{}

func versionName() string {
	name := cmp.Or(release, "(devel)")
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		name = cmp.Or(info.Main.Version, name)
	}
	return name
}

func (*version) Run(s *command.Session) error {
	s.Console.Print(fmt.Sprintf("guessh %s %s %s/%s\n", versionName(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
	return nil
}
