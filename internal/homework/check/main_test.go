package check_test

import (
	"runtime/debug"
	"testing"
)

// slow marks a test of many rounds, which -short leaves out.
func slow(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("plays many rounds")
	}
}

func TestMain(m *testing.M) {
	debug.SetGCPercent(1000) // these tests play many short games, and would spend a third of their time collecting
	m.Run()
}
