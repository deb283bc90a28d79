//go:build !unix

package hostkeys

// openToOthers cannot tell on a system whose files have no modes.
func openToOthers(string) (isOpen, isOwn bool) { return false, false }
