//go:build linux

package acceptance

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/guessh/game"
	"example.com/guessh/internal/sshtest"
)

// These benchmarks run the real binary at its default settings, on loopback.
// docs/performance.md has the command and the figures.

// each calls do for 0 to count-1, atOnce at a time, and fails if any call does.
func each(b *testing.B, count, atOnce int, do func(i int) error) {
	b.Helper()
	var next, failures atomic.Int64
	var workers sync.WaitGroup
	for range atOnce {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count && failures.Load() == 0; i = int(next.Add(1)) - 1 {
				if err := do(i); err != nil && failures.Add(1) == 1 {
					b.Errorf("player %d: %v", i, err)
				}
			}
		})
	}
	workers.Wait()
	if b.Failed() {
		b.FailNow()
	}
}

func dial(s server, from, user string) (sshtest.Client, error) {
	socket, err := sshtest.DialFrom(from, s.address)
	if err != nil {
		return sshtest.Client{}, err
	}
	return sshtest.Over(socket, &ssh.ClientConfig{User: user})
}

// sitDown plays range with a terminal, as far as the first guess.
func sitDown(s server, from string, span game.Span) (*sshtest.Game, error) {
	client, err := dial(s, from, "ann")
	if err != nil {
		return nil, err
	}
	player, err := client.Start("", sshtest.Terminal("xterm", 80, 24))
	if err != nil {
		return nil, err
	}
	_, err = player.Say(fmt.Sprint(span.Min, span.Max), guessPrompt)
	return player, err
}

func wantSuccess(player *sshtest.Game) error {
	defer player.Client.Hangup()
	if result := player.Wait(); result.Status != 0 {
		return fmt.Errorf("%+v", result)
	}
	return nil
}

// crowd seats players, atOnce at a time and 1,000 to an address, and then has them all win.
func crowd(b *testing.B, count, atOnce int) {
	for b.Loop() {
		server, span := serve(b), game.Span{Min: 1, Max: 100}
		before, players := kibibytes(b, server, "VmRSS"), make([]*sshtest.Game, count)
		each(b, count, atOnce, func(i int) (err error) {
			players[i], err = sitDown(server, fmt.Sprint("127.0.0.", 1+i/1000), span)
			return err
		})
		b.ReportMetric((kibibytes(b, server, "VmRSS")-before)/float64(count), "KiB/player")
		each(b, count, atOnce, func(i int) error {
			if _, err := players[i].Solve(span); err != nil {
				return err
			}
			return wantSuccess(players[i])
		})
		server.kill()
	}
}

func BenchmarkLectureHall(b *testing.B)  { crowd(b, 1000, 1000) }
func BenchmarkWaiting1000(b *testing.B)  { crowd(b, 1000, 8) }
func BenchmarkWaiting10000(b *testing.B) { crowd(b, 10_000, 8) }

// BenchmarkClass has 1,000 students play three rounds at once from one address.
// One board is being read, and another never is.
func BenchmarkClass(b *testing.B) {
	for b.Loop() {
		s := openSchool(b)
		code := s.newClass(b, "")
		board := s.teacher(b).Begin(b, "class board "+code, "Nobody", sshtest.Terminal("xterm", 200, 60))
		go board.Wait()
		s.teacher(b).Begin(b, "class board "+code, "", sshtest.Terminal("xterm", 200, 60))
		each(b, 1000, 1000, func(i int) error {
			client, err := dial(s.server, "127.0.0.2", fmt.Sprint("student", i))
			if err != nil {
				return err
			}
			player, err := winRounds(client, code, game.Span{Min: 1, Max: 100}, 3, func() {})
			if err != nil {
				return err
			}
			return wantSuccess(player)
		})
		if sheet := s.class(b, "export "+code); strings.Count(sheet, ",won,") != 3000 || strings.Count(sheet, "\n") != 3001 {
			b.Fatalf("%d won rows in %d lines", strings.Count(sheet, ",won,"), strings.Count(sheet, "\n"))
		}
		b.ReportMetric(kibibytes(b, s.server, "VmHWM")/1024, "peak-MiB")
		s.kill()
	}
}

func BenchmarkThousandPipedGuesses(b *testing.B) {
	command := serve(b).ssh("127.0.0.1", "range --secret 1000")
	input := "1 1000\n" + run(b, "", "seq", "1", "1000").Stdout
	for b.Loop() {
		run(b, input, command...).Want(b, 0, "in 1000 guesses", "")
	}
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		serve(b).kill()
	}
}

func kibibytes(b *testing.B, s server, field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Process.Pid))
	sshtest.Check(b, err)
	return figure(b, string(status), field+":")
}

func figure(b *testing.B, text, name string) float64 {
	value, err := strconv.ParseFloat(regexp.MustCompile(`(?m)^` + name + `\s+(\S+)`).FindStringSubmatch(text)[1], 64)
	sshtest.Check(b, err)
	return value
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkLobby times how long after "class start" the last of 1,000 waiting students has a prompt.
func BenchmarkLobby(b *testing.B) {
	for b.Loop() {
		s, players := openSchool(b), make([]*sshtest.Game, 1000)
		code := s.newClass(b, "--paced")
		each(b, len(players), 8, func(i int) error {
			client, err := dial(s.server, "127.0.0.2", fmt.Sprint("student", i))
			if err == nil {
				players[i], err = client.Start("join "+code, sshtest.Terminal("xterm", 80, 24))
			}
			if err == nil {
				_, err = players[i].Until(inLobby)
			}
			return err
		})
		go s.teacher(b).Begin(b, "class board "+code, "Waiting", sshtest.Terminal("xterm", 200, 60)).Wait()
		begun := time.Now()
		s.class(b, "start "+code)
		each(b, len(players), len(players), func(i int) error {
			_, err := players[i].Until(guessPrompt)
			return err
		})
		b.ReportMetric(time.Since(begun).Seconds(), "seconds-to-last-prompt")
		s.kill()
	}
}
