//go:build !linux

package process

// AdoptOrphans does nothing, since only Linux lets a process adopt its orphans.
func AdoptOrphans() {}

func EndOrphans() {}
