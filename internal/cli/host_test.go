package cli

import "testing"

func TestParse(t *testing.T) {
	for address, want := range map[string]string{
		"guess.example.com":    "ssh ann@guess.example.com",
		"guess.example.com:22": "ssh ann@guess.example.com",
		"[::1]:2222":           "ssh -p 2222 ann@::1",
		"::1":                  "ssh ann@::1",
	} {
		if host, err := ParseHost(address); err != nil || host.SSH("ann") != want {
			t.Errorf("%s: got %s, %v; want %s", address, host.SSH("ann"), err, want)
		}
	}
	for _, address := range []string{"", ":22", "host:0", "host:99999", "a b", "ssh://host", "-oProxy"} {
		if _, err := ParseHost(address); err == nil {
			t.Errorf("%q was accepted", address)
		}
	}
}
