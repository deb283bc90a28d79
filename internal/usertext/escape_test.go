package usertext

import "testing"

func TestEscape(t *testing.T) {
	got := Escape("Zoë \"Ng\"\r\n\x1b[2J\xff\u009b\u202e")
	if want := `Zoë "Ng"\r\n\x1b[2J\xff\u009b\u202e`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCutCountsCharacters(t *testing.T) {
	for text, want := range map[string]string{"": "", "日本語": "日本語", "日本語です": "日本語..."} {
		if got := Cut(text, 3); got != want {
			t.Errorf("Cut(%q, 3) = %q, want %q", text, got, want)
		}
	}
}
