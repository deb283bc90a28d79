package check_test

import (
	"runtime/debug"
	"testing"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(1000) // these tests play many short games, and would spend a third of their time collecting
	m.Run()
}
