//go:build linux

package acceptance

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/guessh/game"
	"example.com/guessh/internal/sshtest"
)

// BenchmarkMob times one player's answers while 200 connections misbehave.
//
// The mob is equal parts silent, trickling, never reading, sending endless lines, sending one-byte packets, resizing, and
// opening channels. Each one that is thrown out comes back a second later. The player guesses every 10 ms for 30 seconds,
// starting once all 200 have arrived; a mob that arrives in one instant can hold answers up by a tenth of a
// second while it does. Afterwards the benchmark waits until goroutines and descriptors are back where they began.
func BenchmarkMob(b *testing.B) {
	for b.Loop() {
		server := serve(b, "--metrics-listen=127.0.0.1:0")
		goroutines, descriptors := resources(b, server)
		player, err := sitDown(server, "127.0.0.1", game.Span{Min: 1, Max: 100})
		sshtest.Check(b, err)
		quiet := answerTime(b, player, 10*time.Second)

		mob := background(b, "env", "MOB_TARGET="+
			server.address, os.Args[0], "-test.run=^$", "-test.bench=MobProcess", "-test.benchtime=1x")
		mob.stdout.Want(b, "gathered", 1)
		loud := answerTime(b, player, 30*time.Second) // past the handshake and write timeouts
		mob.kill()
		player.Client.Hangup()

		b.ReportMetric(milliseconds(quiet), "quiet-p99-ms")
		b.ReportMetric(milliseconds(loud), "mob-p99-ms")
		b.ReportMetric(kibibytes(b, server, "VmHWM")/1024, "peak-MiB")
		awaitResources(b, server, goroutines, descriptors)
		server.kill()
	}
}

// BenchmarkMobProcess is BenchmarkMob's mob. It has a process of its own, so
// that the player's stopwatch does not queue behind it.
func BenchmarkMobProcess(b *testing.B) {
	target := os.Getenv("MOB_TARGET")
	if target == "" {
		b.Skip("BenchmarkMob runs this")
	}
	ctx, stop := context.WithTimeout(b.Context(), time.Minute)
	defer stop()
	var mob sync.WaitGroup
	arrivals := time.Tick(25 * time.Millisecond)
	for i := range 200 {
		<-arrivals
		mob.Go(func() { misbehave(ctx, target, pests()[i%len(pests())]) })
	}
	fmt.Println("gathered")
	mob.Wait()
}

// answerTime is the 99th percentile for a guess every 10 ms. A stall counts
// once for each guess that it held up.
func answerTime(b *testing.B, player *sshtest.Game, period time.Duration) time.Duration {
	const interval = 10 * time.Millisecond
	var times []time.Duration
	ticks := time.NewTicker(interval)
	defer ticks.Stop()
	for len(times) < int(period/interval) {
		<-ticks.C
		start := time.Now()
		player.Answer(b, "0", guessPrompt)
		for took := time.Since(start); took > 0; took -= interval {
			times = append(times, took)
		}
	}
	slices.Sort(times)
	return times[len(times)*99/100]
}

// resources takes the median of several counts of goroutines, since serving the metrics starts a few of its own.
func resources(b *testing.B, s server) (goroutines, descriptors float64) {
	counts := make([]float64, 9)
	for i := range counts {
		counts[i] = figure(b, s.get(b, "/metrics"), "go_goroutines")
	}
	slices.Sort(counts)
	return counts[len(counts)/2], figure(b, s.get(b, "/metrics"), "process_open_fds")
}

func awaitResources(b *testing.B, s server, goroutines, descriptors float64) {
	for start := time.Now(); ; <-time.After(100 * time.Millisecond) {
		nowGoroutines, nowDescriptors := resources(b, s)
		if nowGoroutines <= goroutines && nowDescriptors <= descriptors {
			return
		}
		if time.Since(start) > 3*time.Minute { // what a dead pest had sent is still read at the speed limit
			b.Fatalf("%v goroutines and %v descriptors, from %v and %v", nowGoroutines, nowDescriptors, goroutines, descriptors)
		}
	}
}

// A pest misbehaves on a socket until the socket fails.
type pest func(net.Conn)

// misbehave comes back a second after each time that it is thrown out.
func misbehave(ctx context.Context, address string, annoy pest) {
	for ctx.Err() == nil {
		if socket, err := sshtest.DialFrom("127.0.0.2", address); err == nil {
			// A small buffer keeps the pest's own work off the processors that we share.
			_ = socket.(*net.TCPConn).SetWriteBuffer(16 << 10)
			_ = socket.(*net.TCPConn).SetLinger(0)
			stop := context.AfterFunc(ctx, func() { _ = socket.Close() })
			annoy(socket)
			stop()
			_ = socket.Close()
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

func pests() []pest {
	silent := func(socket net.Conn) { _, _ = io.Copy(io.Discard, socket) }
	trickling := func(socket net.Conn) {
		for err := error(nil); err == nil; <-time.After(500 * time.Millisecond) {
			_, err = socket.Write([]byte{'S'})
		}
	}
	sending := func(text []byte) func(*sshtest.Game) error {
		return func(g *sshtest.Game) error {
			_, err := g.In.Write(text)
			return err
		}
	}
	return []pest{
		silent,
		trickling,
		inGame("range", sending(bytes.Repeat([]byte("?\r"), 4096))),              // never reads the help
		inGame("range", sending(bytes.Repeat([]byte("1"), 32<<10))),              // an endless line
		inGame("watch range --max 1000000000 --delay 10s", sending([]byte{'1'})), // one-byte packets
		inGame("range", func(g *sshtest.Game) error { return g.Session.WindowChange(24, 80) }),
		inGame("range", func(g *sshtest.Game) error {
			if _, err := g.Client.Start("range"); err != nil && !isRefusal(err) {
				return err
			}
			return nil
		}),
	}
}

func isRefusal(err error) bool { return errors.As(err, new(*ssh.OpenChannelError)) }

// inGame starts command with a terminal, and then repeats act as fast as it can.
func inGame(command string, act func(*sshtest.Game) error) pest {
	return func(socket net.Conn) {
		client, err := sshtest.Over(socket, &ssh.ClientConfig{User: "pest"})
		if err != nil {
			return
		}
		g, err := client.Start(command, sshtest.Terminal("xterm", 80, 24))
		for err == nil {
			err = act(g)
		}
	}
}
