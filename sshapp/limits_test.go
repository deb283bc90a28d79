package sshapp

import (
	"errors"
	"io"
	"net"
	"net/http/httptest"
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/pires/go-proxyproto"
	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/sshtest"
)

const brief = 300 * time.Millisecond

func (s testServer) from(t *testing.T, address string) sshtest.Client {
	t.Helper()
	return sshtest.Login(t, sshtest.Socket(t, address, s.address), "ann")
}

// greeted reports whether the server speaks to a new connection, or closes it.
func (s testServer) greeted(t *testing.T, from string) bool {
	t.Helper()
	_, err := sshtest.Socket(t, from, s.address).Read(make([]byte, 1))
	return err == nil
}

func (s testServer) get(path string) (status int, body string) {
	recorder := httptest.NewRecorder()
	s.MetricsHandler().ServeHTTP(recorder, httptest.NewRequest("GET", path, nil))
	return recorder.Code, recorder.Body.String()
}

func wantClosed(t *testing.T, socket net.Conn) {
	t.Helper()
	if _, err := io.Copy(io.Discard, socket); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the server left the socket open")
	}
}

func wantDropped(t *testing.T, client sshtest.Client) {
	t.Helper()
	giveUp := time.AfterFunc(sshtest.Patience/2, client.Hangup)
	_ = client.Wait()
	if !giveUp.Stop() {
		t.Fatal("the server left the connection open")
	}
}

func TestSessionLimitsExplainThemselvesAndFreeUp(t *testing.T) {
	server := start(t, Config{Limits: Limits{MaxSessions: 2, MaxPerAddress: 1}})
	first := server.from(t, "127.0.0.1").Begin(t, "", firstPrompt)
	server.from(t, "127.0.0.1").Run(t, "", "").Want(t, 75, "", "open from your address")
	first.Finish("quit").Want(t, 0, "", "")
	server.stillServes(t)
}

func TestANewcomerTakesThePlaceOfTheLongestWaitingGameOfTheBusiestAddress(t *testing.T) {
	server := start(t, Config{Limits: Limits{MaxSessions: 3}})
	alone, busy := server.from(t, "127.0.0.2").Begin(t, "", firstPrompt), server.from(t, "127.0.0.3")
	playing, waiting := busy.Begin(t, "", firstPrompt), busy.Begin(t, "", firstPrompt)
	playing.Answer(t, "1", "largest number: ")
	waiting.Answer(t, "abc", firstPrompt)
	busy.Run(t, "", "").Want(t, 75, "", "the server is full; try again")

	server.stillServes(t)
	waiting.Wait().Want(t, 75, "", "made way for a newcomer")
	playing.Finish("1 1").Want(t, 0, won, "")
	alone.Finish("1 1 1").Want(t, 0, won, "")
}

func TestOnlyAnAcceptedAnswerResetsTheIdleTime(t *testing.T) {
	t.Parallel()
	client := start(t, Config{Limits: Limits{IdleTimeout: time.Second}}).connect(t)
	guesser, idler := client.Begin(t, "range --secret 2", firstPrompt), client.Begin(t, "", firstPrompt)
	guesser.Answer(t, "1 2", guessPrompt)
	for err, begun := error(nil), time.Now(); err == nil && time.Since(begun) < sshtest.Patience; {
		guesser.Answer(t, "1", guessPrompt)
		_, err = idler.Say("\nabc", firstPrompt)
	}
	idler.Finish("1 1 1").Want(t, 1, "", "no answer for 1s")
	guesser.Finish("2").Want(t, 0, won, "")
}

func TestARecordIsSmallAndUnknownCommandsAreSampled(t *testing.T) {
	server := start(t, Config{})
	wide := strings.Repeat("\U000E0001", 200)
	client := sshtest.Connect(t, server.address, wide)
	client.Run(t, "help "+wide, "")
	for range 100 {
		client.Run(t, "uname "+wide, "").Want(t, 2, "", "unknown command")
	}
	records := server.records.Want(t, "reason=unknown-command", troubleBurst)
	for record := range strings.Lines(records) {
		if len(record) > 450 {
			t.Fatal(record)
		}
	}
	if strings.Count(records, "msg=start") != 1 || strings.Count(records, "\n") > 60 {
		t.Error(records)
	}
}

func TestAQuietSessionInAClassIsKeptAlive(t *testing.T) {
	server := start(t, Config{}, func(s *Server) { s.tuning.keepalive = time.Millisecond })
	channel, requests, err := server.connect(t).OpenChannel("session", nil)
	sshtest.Check(t, err)
	_, err = channel.SendRequest("shell", true, nil)
	sshtest.Check(t, err)
	_, err = channel.Read(make([]byte, 1))
	sshtest.Check(t, err)
	server.mu.Lock()
	for c := range server.conns {
		c.playingChannels()[0].JoinClass()
	}
	server.mu.Unlock()
	for range 3 {
		request := <-requests
		if request.Type != "keepalive@openssh.com" || request.Reply(false, nil) != nil {
			t.Fatal(request)
		}
	}
	go gossh.DiscardRequests(requests)
}

func TestAFloodOfConnectionsIsClosedAtOnce(t *testing.T) {
	server, admitted := start(t, Config{Limits: Limits{Rate: 0.001, Burst: 2}}), 0
	for admitted < 200 && server.greeted(t, "127.0.0.2") {
		admitted++
	}
	if admitted < 54 || admitted > 59 { // the bucket refills meanwhile
		t.Errorf("%d connections got in, want 54", admitted)
	}
	server.records.Want(t, "reason=connection-flood", 1)
	server.stillServes(t)
}

func TestWaitingConnectionsAreCappedAndKeepNobodyOut(t *testing.T) {
	for room, limits := range map[int]Limits{54: {MaxPerAddress: 2}, 256: {MaxSessions: 10}} {
		server := start(t, Config{Limits: limits})
		oldest := sshtest.Socket(t, "127.0.0.1", server.address)
		_, _ = oldest.Read(make([]byte, 1))
		for range room + 10 {
			server.greeted(t, "127.0.0.1")
		}
		if waiting := server.connections.waiting.Total(); waiting != room {
			t.Errorf("%d are waiting, want %d", waiting, room)
		}
		wantClosed(t, oldest)
		server.records.Want(t, "reason=too-many-handshakes", 11)
		server.stillServes(t)
	}
}

func TestAPersonGetsLongerThanASilentSocket(t *testing.T) {
	t.Parallel()
	server := start(t, Config{Limits: DefaultLimits()}, func(s *Server) { s.tuning.greeting = time.Second })
	person := server.connect(t)
	wantClosed(t, sshtest.Socket(t, "127.0.0.1", server.address))
	person.Run(t, "range", "1 1 1").Want(t, 0, won, "")
}

func TestHealthChecksAreNoFailuresAndCountersStartAtZero(t *testing.T) {
	server := start(t, Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}})
	for _, said := range []string{"", "PROXY UNKNOWN\r\n", "SSH-2.0-guessh\r\n", "GET /index.html HTTP/1.1\r\n"} {
		socket := sshtest.Socket(t, "127.0.0.1", server.address)
		_, _ = io.WriteString(socket, said)
		sshtest.Check(t, socket.(*net.TCPConn).CloseWrite())
		wantClosed(t, socket)
	}
	server.Shutdown(ended())
	_, metrics := server.get("/metrics")
	for _, want := range []string{"failed_handshakes_total 1\n", `{reason="rate"} 0`, `{outcome="idle",rules="classic"} 0`} {
		if !strings.Contains(metrics, want) {
			t.Errorf("want %s in:\n%s", want, metrics)
		}
	}
}

func TestAFloodIsCountedButBarelyLogged(t *testing.T) {
	server := start(t, Config{Limits: Limits{MaxSessions: 1}})
	client := server.connect(t)
	client.Begin(t, "", firstPrompt)
	for range 200 {
		client.Run(t, "", "").Want(t, 75, "", "full")
	}
	if count := strings.Count(server.records.String(), "msg=refused"); count < troubleBurst || count > 100 {
		t.Errorf("%d refusals logged", count)
	}
	if _, metrics := server.get("/metrics"); !strings.Contains(metrics, `guessh_refusals_total{reason="server-full"} 200`) {
		t.Errorf("metrics:\n%s", metrics)
	}
}

func TestHandshakeTimeoutCoversEverythingButAGame(t *testing.T) {
	t.Parallel()
	server := start(t, Config{Limits: Limits{HandshakeTimeout: time.Second}})
	player := server.connect(t).Begin(t, "", firstPrompt)
	silent, loggedIn, withChannel := sshtest.Socket(t, "127.0.0.1", server.address), server.connect(t), server.connect(t)
	_, err := withChannel.NewSession()
	sshtest.Check(t, err)

	wantClosed(t, silent)
	wantDropped(t, loggedIn)
	wantDropped(t, withChannel)
	player.Finish("1 1 1").Want(t, 0, won, "")
}

func TestKeepalivesAreNotInput(t *testing.T) {
	t.Parallel()
	client := start(t, Config{Limits: Limits{IdleTimeout: brief}}).connect(t)
	player := client.Begin(t, "", firstPrompt)
	go func() {
		for err := error(nil); err == nil; {
			_, _, err = client.SendRequest("keepalive@openssh.com", true, nil)
		}
	}()
	player.Wait().Want(t, 1, "", "no answer for 300ms, so the game is over. Goodbye!")
}

func TestAWatcherIsNotIdle(t *testing.T) {
	t.Parallel()
	client := start(t, Config{Limits: Limits{IdleTimeout: time.Millisecond}}).connect(t)
	client.Begin(t, "watch --secret 17 --delay 30ms", "", xterm()).Wait().Want(t, 0, "Congrats", "")
}

func TestMetricsHoldNothingFromAClient(t *testing.T) {
	server := start(t, Config{})
	client := sshtest.Connect(t, server.address, "zebra")
	client.Run(t, "hints --zebra", "")
	client.Run(t, "hints --secret 2", "5 1 2 n")
	server.records.Want(t, "msg=end", 2)
	_, metrics := server.get("/metrics")
	for _, want := range []string{
		`_total{outcome="finished",rules="hints"} 1`,
		`_total{outcome="usage",rules=""} 1`, "guessh_guesses_total 2",
		"guessh_sessions 0",
	} {
		if !strings.Contains(metrics, want) || strings.Contains(metrics, "zebra") {
			t.Fatalf("want %s in:\n%s", want, metrics)
		}
	}
}

func TestProxyHeadersComeOnlyFromTrustedAddresses(t *testing.T) {
	server := start(t, Config{
		TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.2/32")}, Limits: Limits{MaxPerAddress: 1},
	})
	claiming := func(from string, version byte, player string) sshtest.Client {
		socket, claimed := sshtest.Socket(t, from, server.address), net.TCPAddrFromAddrPort(netip.MustParseAddrPort(player))
		_, err := proxyproto.HeaderProxyFromAddrs(version, claimed, claimed).WriteTo(socket)
		sshtest.Check(t, err)
		return sshtest.Login(t, socket, "ann")
	}
	claiming("127.0.0.2", 2, "[2001:db8::1]:5").Begin(t, "", firstPrompt)
	claiming("127.0.0.2", 1, "[2001:db8::2]:5").Run(t, "", "").Want(t, 75, "", "your address")
	claiming("127.0.0.2", 1, "192.0.2.1:5").Begin(t, "", firstPrompt)
	claiming("127.0.0.3", 1, "192.0.2.9:5").Begin(t, "", firstPrompt) // to SSH, a line before the greeting
	server.from(t, "127.0.0.2").Begin(t, "", firstPrompt)

	records := server.records.String()
	for _, want := range []string{"address=[2001:db8::1]:5", "address=192.0.2.1:5", "address=127.0.0.3:", "address=127.0.0.2:"} {
		if !strings.Contains(records, want) || strings.Contains(records, "192.0.2.9") {
			t.Fatalf("want %s in:\n%s", want, records)
		}
	}
}
