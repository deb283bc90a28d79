//go:build linux

package acceptance

import (
	"path/filepath"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/sshtest"
)

// BenchmarkBesideBareSSH measures guessh and testdata/bare in turn, under the same load.
func BenchmarkBesideBareSSH(b *testing.B) {
	bare := filepath.Join(b.TempDir(), "bare")
	run(b, "", "go", "build", "-o", bare, "./testdata/bare").Want(b, 0, "", "")
	guessh := serveCommand(b, "--rate=0", "--max-per-address=0")
	for b.Loop() {
		ourCPU, bareCPU := cpuPerGame(b, guessh...), cpuPerGame(b, bare)
		ourMemory, bareMemory := memoryPerPlayer(b, guessh...), memoryPerPlayer(b, bare)
		b.ReportMetric(ourCPU, "CPU-ms/game")
		b.ReportMetric(ourCPU/bareCPU, "CPU/bare")
		b.ReportMetric(ourMemory, "KiB/player")
		b.ReportMetric(ourMemory/bareMemory, "memory/bare")
	}
}

func cpuPerGame(b *testing.B, command ...string) float64 {
	const games = 2000
	server, span := await(b, background(b, command...)), game.Span{Min: 1, Max: 100}
	each(b, games, 8, func(int) error {
		player, err := sitDown(server, "127.0.0.1", span)
		if err == nil {
			_, err = player.Solve(span)
		}
		if err != nil {
			return err
		}
		return wantSuccess(player)
	})
	server.kill()
	return milliseconds(server.ProcessState.UserTime()+server.ProcessState.SystemTime()) / games
}

func memoryPerPlayer(b *testing.B, command ...string) float64 {
	server, players := await(b, background(b, command...)), make([]*sshtest.Game, 3000)
	defer server.kill()
	before := kibibytes(b, server, "VmRSS")
	each(b, len(players), 8, func(i int) (err error) {
		players[i], err = sitDown(server, "127.0.0.1", game.Span{Min: 1, Max: 100})
		return err
	})
	return (kibibytes(b, server, "VmRSS") - before) / float64(len(players))
}
