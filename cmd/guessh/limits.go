package main

import (
	"cmp"
	"log/slog"

	"example.com/guessh/sshapp"
)

// limits lowers --max-sessions until the games, and the half as many
// connections that may wait beside them, fit in openFiles. Zero is unknown.
func (o *serve) limits(openFiles int, log *slog.Logger) sshapp.Limits {
	limits := sshapp.Limits{ // an option's 0 turns its limit off
		Rate:             cmp.Or(o.Rate, sshapp.Off),
		Burst:            cmp.Or(o.Burst, sshapp.Off),
		MaxSessions:      cmp.Or(o.MaxSessions, sshapp.Off),
		MaxPerAddress:    cmp.Or(o.MaxPerAddress, sshapp.Off),
		HandshakeTimeout: cmp.Or(o.HandshakeTimeout, sshapp.Off),
		IdleTimeout:      cmp.Or(o.IdleTimeout, sshapp.Off),
	}
	const ownFiles = 32
	if fits := max(2, (openFiles-ownFiles)/3*2); openFiles > 0 && fits < limits.MaxSessions {
		limits.MaxSessions = fits
		limits.MaxPerAddress = min(limits.MaxPerAddress, fits/2) // so that one address cannot fill it
		log.Warn("lowered the limits to fit the open-file limit; raise it with ulimit -n or LimitNOFILE",
			"open-files", openFiles, "max-sessions", limits.MaxSessions, "max-per-address", limits.MaxPerAddress)
	}
	if openFiles > 0 && limits.MaxSessions > 0 {
		limits.MaxWaiting = max(1, min(max(limits.MaxSessions/2, 256), openFiles-ownFiles-limits.MaxSessions))
	}
	return limits
}
