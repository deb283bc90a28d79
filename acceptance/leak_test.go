//go:build linux

package acceptance

import (
	"io"
	"math"
	"net"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"example.com/guessh/internal/sshtest"
)

// BenchmarkBrokenConnections counts the goroutines left by 1,000 broken
// connections of each kind, while other processes keep every core busy.
func BenchmarkBrokenConnections(b *testing.B) {
	for range runtime.NumCPU() {
		background(b, "bash", "-c", `while ((SECONDS < 600)); do :; done`)
	}
	invalid := func(raw *sshtest.Raw) {
		_ = raw.Send(sshtest.Invalid(500)...)
		_, _ = io.Copy(io.Discard, raw)
	}
	for _, kind := range []struct {
		name   string
		stage  sshtest.Stage
		atOnce int
		act    func(*sshtest.Raw)
	}{
		{"before-service", sshtest.BeforeService, 50, invalid},
		{"during-login", sshtest.DuringLogin, 50, invalid},
		{"after-login", sshtest.AfterLogin, 50, invalid},
		{"window-closed", sshtest.AfterLogin, 50, func(raw *sshtest.Raw) {
			_ = raw.Send(slices.Repeat([][]byte{sshtest.Ping(5)}, 100)...)
		}},
		{"stopped-reading", sshtest.AfterLogin, 1000, func(raw *sshtest.Raw) {
			_ = raw.Send(slices.Concat(slices.Repeat([][]byte{sshtest.Ping(30_000)}, 4), sshtest.Invalid(500))...)
			<-time.After(10 * time.Second) // the server's answers are stuck for this long
		}},
	} {
		b.Run(kind.name, func(b *testing.B) {
			for b.Loop() {
				server := serve(b, "--metrics-listen=127.0.0.1:0")
				before, _ := resources(b, server)
				each(b, 1000, kind.atOnce, func(int) error { return breakConnection(server, kind.stage, kind.act) })
				left := math.Inf(1)
				for begun := time.Now(); left > 0 && time.Since(begun) < 40*time.Second; <-time.After(100 * time.Millisecond) {
					now, _ := resources(b, server)
					left = max(0, now-before)
				}
				b.ReportMetric(left, "goroutines-left")
				server.kill()
			}
		})
	}
}

func breakConnection(s server, stage sshtest.Stage, act func(*sshtest.Raw)) error {
	// Small segments and a small window let a few answers fill the server's buffer.
	dialer := net.Dialer{Control: func(_, _ string, socket syscall.RawConn) error {
		return socket.Control(func(fd uintptr) {
			_ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 2048)
			_ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_MAXSEG, 536)
		})
	}}
	socket, err := dialer.Dial("tcp", s.address)
	if err != nil {
		return err
	}
	defer func() { _ = socket.Close() }()
	_ = socket.SetDeadline(time.Now().Add(sshtest.Patience))
	raw, err := sshtest.NewRaw(socket, stage)
	if err == nil {
		act(raw)
	}
	return err
}
