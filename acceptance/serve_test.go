package acceptance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"example.com/guessh/internal/sshtest"
)

func TestServeNeedsNoSetUp(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	for variable, key := range map[string]string{
		"XDG_STATE_HOME=":        filepath.Join(home, ".local/state/guessh/hostkeys/ssh_host_ed25519_key"),
		"XDG_STATE_HOME=" + home: filepath.Join(home, "guessh/hostkeys/ssh_host_ed25519_key"),
	} {
		server := await(t, background(t, "env", "HOME="+home, variable, "GUESSH_LISTEN=127.0.0.1:0", "guessh", "serve"))
		server.stdout.Want(t, "ssh -p "+server.port+" localhost\nOnly this machine can connect", 1)
		_, err := os.Stat(key)
		sshtest.Check(t, err)
	}
}

func TestATakenPortNamesTheFix(t *testing.T) {
	t.Parallel()
	got := run(t, "", serveCommand(t, "--listen", serve(t).address)...)
	got.Want(t, 1, "", "choose another port with --listen\n")
	if strings.Count(got.Stderr, "\n") != 1 {
		t.Errorf("not one line: %q", got.Stderr)
	}
}

func TestClientTextCannotForgeALogRecord(t *testing.T) {
	t.Parallel()
	forgery := "x\\\" outcome=forged\nINFO end \x1b[2J\u009b\u202e\xff" + strings.Repeat("y", 500)
	for _, format := range []string{"text", "logfmt", "json"} {
		server := serve(t, "--log-format", format)
		client := sshtest.Connect(t, server.address, forgery)
		client.Run(t, forgery, "").Want(t, 2, "", "unknown command")
		client.Run(t, "help "+forgery, "").Want(t, 2, "", "unknown command")
		records := strings.Split(strings.TrimSpace(server.stderr.Want(t, "usage", 1)), "\n")
		if len(records) != 3 {
			t.Fatalf("%s: %d lines: %q", format, len(records), records)
		}
		for _, record := range records {
			unprintable := strings.ContainsFunc(record, func(r rune) bool { return !unicode.IsPrint(r) })
			if unprintable || len(record) > 500 || strings.Contains(record, `" outcome=forged`) ||
				json.Valid([]byte(record)) != (format == "json") {
				t.Errorf("%s: %q", format, record)
			}
		}
	}
}

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	var empty []string
	for option := range listed(t, "serve", "Options") {
		empty = append(empty, "GUESSH_"+strings.ToUpper(strings.ReplaceAll(strings.Fields(option)[0][2:], "-", "_"))+"=")
	}
	home := t.TempDir()
	t.Chdir(home)
	start := func(variables ...string) []string {
		return slices.Concat([]string{
			"env", "HOME=" + home,
		}, empty, variables, []string{"guessh", "serve", "--listen=127.0.0.1:0"})
	}
	first := await(t, background(t, start("GUESSH_DATA="+home+
		"/g", "GUESSH_LISTEN=bad", "GUESSH_RATE='5'\r", "GUESSH_RULES=\"hints\" ")...))
	sshtest.Connect(t, first.address, "ann").Run(t, "", "quit").Want(t, 0, "maximum", "")
	for _, data := range []string{`"` + home + `/g"`, home + "/g\r", "~/g", "'~/g'\r", " “~/g”"} {
		if await(t, background(t, start("GUESSH_DATA="+data)...)).fingerprint != first.fingerprint {
			t.Errorf("%q is another folder", data)
		}
	}
	for data, cause := range map[string]string{
		"$HOME/g": "needs a shell", "~ann/g": "needs a shell", `"g`: "quote", "g # ours": "comment",
	} {
		got := run(t, "", start("GUESSH_DATA="+data)...)
		got.Want(t, 2, "", cause)
		got.Want(t, 2, "", "(from GUESSH_DATA)")
	}

	// A folder that an older release made with the quotes holds the key that players trust.
	sshtest.Check(t, os.Rename("g", `"g"`))
	odd := await(t, background(t, start(`GUESSH_DATA="g"`)...))
	odd.stderr.Want(t, "odd name", 1)
	if odd.fingerprint != first.fingerprint {
		t.Error("the key changed")
	}
}
