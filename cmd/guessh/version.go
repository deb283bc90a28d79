package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"example.com/guessh/internal/cli"
)

var release string // only the linker sets it, for make dist

func versionCommand() cli.Command {
	return cli.Command{
		Name:     "version",
		For:      cli.Hosting,
		Summary:  "Print the version",
		Examples: []string{"version"},
		New:      func() cli.Runner { return &version{} },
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

func (*version) Run(s *cli.Session) error {
	s.Console.Print(fmt.Sprintf("guessh %s %s %s/%s\n", versionName(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
	return nil
}
