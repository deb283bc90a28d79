//go:build amd64 || arm64

package sandbox

import (
	"os"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

func landlockVersion() int {
	version, err := ll.LandlockGetABIVersion()
	if err != nil {
		return 0
	}
	return version
}

// forbiddenBy is all that a version of Landlock can forbid, and that we want forbidden.
// The library's BestEffort will not do: on version 1 it would quietly forbid nothing.
func forbiddenBy(version int, works func(landlock.Config) bool) landlock.Config {
	config := []landlock.Config{landlock.V1, landlock.V2, landlock.V3}[min(version, 3)-1]
	withSignals := config
	withSignals.Scoped = ll.ScopeSignal
	if version >= 6 && works(withSignals) { // RHEL 9.7 reports version 6, and refuses this
		return withSignals
	}
	return config
}

func kernelTakes(config landlock.Config) bool {
	ruleset, _, err := config.NewRulesetFD()
	return err == nil && unix.Close(ruleset) == nil
}

func (p Policy) rules(config landlock.Config) []landlock.Rule {
	rules := []landlock.Rule{landlock.PathAccess(config.HandledAccessFS, p.Scratch), landlock.RWFiles(os.DevNull)}
	for _, path := range p.readablePaths() {
		info, err := os.Stat(path)
		switch {
		case err != nil: // then the program could not have reached it either
		case info.IsDir():
			rules = append(rules, landlock.RODirs(path).IgnoreIfMissing())
		default:
			rules = append(rules, landlock.ROFiles(path).IgnoreIfMissing())
		}
	}
	return rules
}

// restrictThread leaves the other threads free, which the library's Restrict would not.
func restrictThread(config landlock.Config, rules ...landlock.Rule) error {
	ruleset, flags, err := config.NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(ruleset) }()
	return ll.LandlockRestrictSelf(ruleset, flags)
}
