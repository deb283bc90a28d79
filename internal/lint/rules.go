//go:build ruleguard

// Package gorules is the lint rules that no linter has ready-made.
package gorules

import "github.com/quasilyte/go-ruleguard/dsl"

func assignmentInHeader(m dsl.Matcher) {
	m.Match(`$*_ = $*_`, `$_ += $_`, `$_ -= $_`).
		Where(m["$$"].Node.Parent().Is("IfStmt") || m["$$"].Node.Parent().Is("SwitchStmt")).
		Report("put the assignment on a line of its own")
}
