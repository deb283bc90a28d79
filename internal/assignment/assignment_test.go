package assignment

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	wide "golang.org/x/text/encoding/unicode"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/sshtest"
)

const least = `[text]
ask_guess = "Guess: "
too_low = "Low.\n"
too_high = "High.\n"
correct = "Très bien.\n"
`

// screen plays an assignment with piped answers.
func screen(a *game.Assignment, input string, secrets ...int64) string {
	var out strings.Builder
	c := console.New(context.Background(), console.Config{In: strings.NewReader(input), Out: &out, Err: &out})
	err := game.Game{Assignment: a, Console: c, Secrets: game.NewSecrets(rand.NewPCG(1, 2), secrets...)}.Play()
	_ = c.Flush()
	if err != nil {
		return out.String() + "<" + err.Error() + ">"
	}
	return out.String()
}

func parse(t *testing.T, text string) *File {
	t.Helper()
	f, err := Parse("a.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAMistakeNamesItsLineItsCauseAndItsMend(t *testing.T) {
	for _, test := range []struct{ file, want string }{
		{least + `to_low = "x"`, `:6: unknown key "to_low"; the nearest is "too_low"`},
		{"\ntrys = 3\n" + least, `:2: unknown key "trys"; the nearest is "tries"`},
		{least + "tries = 3", ":6: tries is in the wrong place; move it to the top"},
		{least + "[marking.points]\nreplys = 1", `:7: unknown key "replys"; the nearest is "replies"`},
		{least + "[marking.points]\nreplies = -1", ":7: replies must be a number of points"},
		{least + "[marking]\nspacing = 'some'", `:7: spacing must be "exact"`},
		{least + `start = “Go”`, ":6: these are a word processor's curly quotes; type straight"},
		{least + `start = "Go”`, ":6: these are a word processor's curly quotes"},
		{least + `start = "C:\dos"`, `write \\ for a backslash`},
		{least + `too_low = "Again.\n"`, "keep only one"},
		{least + `start = "{secret}"`, ":6: {secret} has no value in start: the round is not over"},
		{least + `start = "{name}"`, "add ask_name"},
		{least + `start = "{left}"`, "no limit on tries"},
		{least + `start = "{guess}"`, "before any guess"},
		{least + "ask_min = '{max}'\nask_max = ''", ":6: {max} has no value in ask_min"},
		{least + "ask_max = ''\nbad_answer = '{count}'", ":7: {count} has no value in bad_answer"},
		{strings.Replace(least, "Guess: ", "{guess}", 1), ":2: {guess} has no value in ask_guess: there is no guess before the first"},
		{least + `start = "{mxa}"`, `unknown placeholder "mxa"; the nearest is "max"`},
		{least + `start = ":-}"`, "write it twice"},
		{strings.Replace(least, "High.", " Low. ", 1), ":4: too_low and too_high cannot be told apart"},
		{strings.Replace(least, `correct`, "goodbye", 1), ":1: correct is missing"},
		{least + `start = "\u001b[2J"`, ":6: start has a control code, U+001B"},
		{least + "# \u009b2J", ":6: there is a control code, U+009B"},
		{least + `lost = "No.\n"`, ":6: lost would never be printed"},
		{"close = 10\n" + least, ":1: close needs a line"},
		{least + "first_menu = ''", ":6: first_menu needs"},
		{"max = '9'\n" + least, ":1: max must be a whole number with no quotes"},
		{"min = 5\nmax = 4\n" + least, ":2: max, 4, is below min"},
		{"tries = 0\n" + least, ":1: tries must be from 1"},
		{"order = ['max', 'max']\n" + least, ":1: order must be"},
		{"yes = 'N'\n" + least, ":1: yes and no are both"},
		{least + "[marking.by_hand]\nComment = 1", ":7: the marks already have a column called Comment"},
		{least + "[marking.by_hand]\n'=1' = 1", ":7: a name under [marking.by_hand] begins with a letter"},
		{least + "[marking.by_hand]\nstyle = -1", ":7: style must be a number of points"},
		{"guesser = 'me'\n" + least, ":1: guesser must be"},
		{"guesser = 'computer'\n" + least, "computer_guess is missing"},
		{least + "ask_reply = ''", `:6: ask_reply would never be printed; add guesser = "computer"`},
		{least + "wrong = 'No.'", ":3: too_low would never be printed; wrong stands in place"},
		{least + "ask_level = ''", ":6: ask_level would never be printed; add a [[level]]"},
		{least + "ask_level = ''\n[[level]]\ntries = 3", ":7: this level has no answer"},
		{least + "ask_level = ''\n[[level]]\nanswer = 'a'\n[[level]]\nanswer = 'A'", ":10: two levels have the answer"},
		{least + "bad_setting = ''", ":6: bad_setting would never be printed"},
		{least + "start = '{mean}'", ":6: {mean} has no value in start"},
		{least + "start = '{max:one}'", ":6: "},
		{`{\rtf1`, "rich text file; save it as plain text"},
	} {
		if _, err := Parse("a.toml", []byte(test.file)); err == nil ||
			!strings.HasPrefix(err.Error(), "a.toml:") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("want %q; got %v", test.want, err)
		}
	}
}

func TestWarnings(t *testing.T) {
	for file, want := range map[string]string{
		least:                                   "",
		"tries = 7\n" + least:                   "",
		"tries = 6\n" + least:                   "a.toml:1: with tries = 6 even perfect halving can lose; it needs 7 to be sure",
		strings.Replace(least, `w.\n`, "w.", 1): `a.toml:3: too_low has no line end, so what follows runs on; end it with \n, inside double quotes`,
	} {
		if got := strings.Join(parse(t, file).Warnings, "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	windows := strings.ReplaceAll(least+"start = \"\"\"\nA\nB\n\"\"\"\n", "\n", "\r\n")
	little, _ := wide.UTF16(wide.LittleEndian, wide.UseBOM).NewEncoder().String(windows)
	big, _ := wide.UTF16(wide.BigEndian, wide.UseBOM).NewEncoder().String(windows)
	legacy, _ := charmap.Windows1252.NewEncoder().String(windows)
	for _, saved := range []string{windows, "\ufeff" + windows, little, big, legacy, strings.ReplaceAll(windows, "\n", "")} {
		if got := screen(parse(t, saved).Assignment, "5", 5); got != "A\nB\nGuess: Très bien.\n" {
			t.Errorf("%q plays %q", saved, got)
		}
	}
}

func TestEachSettingPlaysAsTheManualSays(t *testing.T) {
	for _, test := range []struct{ top, text, input, want string }{
		{"tries = 2", "lost = '{guess}/{secret}/{left}'\ngoodbye = '.'", "1 9 5", "Guess: Low.\nGuess: High.\n9/5/0."},
		{"tries = 2", "lost = 'lost'", "1 5", "Guess: Low.\nGuess: Très bien.\n"},
		{"", "correct_first = 'First!'", "5", "Guess: First!"},
		{"tries = 1", "ask_first_guess = '{next}>'\nout_of_range = '{guess}!'\nbad_answer = '?'", "0 x 7\n101 5", "1>0!1>?1>101!1>Très bien.\n"},
		{"", "ask_name = 'Who? '\nstart = '{{{name}}}'", " {max} Ng\x1b\u202e \n5", "Who? {{max} Ng}Guess: Très bien.\n"},
		{"order = ['tries', 'max']", "ask_min = '<{max}'\nask_max = '>'\nask_tries = 'T'\nstart = '{promise}'", "3 9 10\n5 5",
			"T><910 is above the largest number, 9. Type help, or q to leave.\n<93Guess: Très bien.\n"},
		{
			"min = -9\nmax = 10\nclose = 19", "close_low = 'l'\nclose_high = 'h'", "1 2 8 9 5",
			"Guess: Low.\nGuess: lGuess: hGuess: High.\nGuess: Très bien.\n",
		},
		{"yes = 'Ещё'\nno = 'quit'", "again = '?'\ngoodbye = '.'", "5 е 5 quit", "Guess: Très bien.\n?Guess: Très bien.\n?."},
	} {
		if got := screen(parse(t, test.top+"\n"+least+test.text).Assignment, test.input, 5, 5); got != test.want {
			t.Errorf("%s %s:\n got %q\nwant %q", test.top, test.text, got, test.want)
		}
	}
}

func TestABuiltInsFilePlaysTheSame(t *testing.T) {
	for rules, input := range map[game.Rules]string{
		game.Range: "? 1 0\n99 x\n3 50 7", game.Hints: "? 50 9 3 40 7 x\nn", game.Classic: "? p 3 50 7 c q",
	} {
		shown := parse(t, BuiltIn(rules).Show())
		if got, want := screen(shown.Assignment, input, 7), screen(rules.Assignment(), input, 7); got != want ||
			strings.HasSuffix(got, ">") {
			t.Errorf("%s:\n got %q\nwant %q", rules, got, want)
		}
	}
}

func TestAFileOverTheLimitIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.toml")
	for extra, refused := range map[int]bool{0: false, 1: true} {
		sshtest.Check(t, os.WriteFile(path, []byte(least+strings.Repeat("#", MaxSize-len(least)+extra)), 0o600))
		if _, err := Load(path); (err != nil) != refused {
			t.Errorf("%d over: %v", extra, err)
		}
	}
}

func TestPlayersShareAnAssignmentUntilItChanges(t *testing.T) {
	dir := t.TempDir()
	write := func(text string) { sshtest.Check(t, os.WriteFile(filepath.Join(dir, "a.toml"), []byte(text), 0o600)) }
	write(least)
	folder, err := OpenFolder(dir, nil, slog.New(slog.DiscardHandler))
	sshtest.Check(t, err)
	first, second := folder.Files()[0], folder.Files()[0]
	write(strings.Replace(least, "Low", "Wol", 1))
	if first != second || folder.Files()[0].Text[game.SayTooLow] != "Wol.\n" {
		t.Errorf("shared: %t, then %v", first == second, folder.Files()[0].Text)
	}
}

// checkLoaded holds what must be true of any file that the loader takes.
func checkLoaded(t *testing.T, data []byte) {
	f, err := Parse("a.toml", data)
	if err != nil {
		if !strings.HasPrefix(err.Error(), "a.toml:") {
			t.Fatal(err)
		}
		return
	}
	const input = "{secret}\n1 9 3 x\n0 1 2 3 n"
	played := screen(f.Assignment, input)
	if strings.ContainsFunc(played+f.Show(), isControl) {
		t.Fatalf("a control code in %q", played)
	}
	if again := screen(parse(t, Write(f.Assignment)).Assignment, input); again != played {
		t.Fatalf("written out, %q became %q", played, again)
	}
}

func FuzzFile(f *testing.F) {
	examples, _ := filepath.Glob("examples/*.toml")
	for _, path := range examples {
		data, _ := os.ReadFile(path)
		f.Add(data)
	}
	f.Add([]byte(BuiltIn(game.Classic).Show()))
	f.Fuzz(checkLoaded)
}

func FuzzPlaceholders(f *testing.F) {
	for _, text := range []string{"{name}", "{{{max}}}", "{{secret}}", "{", "}{", "{count}{next}"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := []byte(least + "ask_name = ''\nstart = " + Quote(text))
		checkLoaded(t, file)
		loaded, err := Parse("a.toml", file)
		if err != nil {
			return
		}
		opening := func(secret int64) string { return screen(loaded.Assignment, "{secret}\n", secret) }
		if opening(41) != opening(42) {
			t.Fatalf("%q gives the secret away", text)
		}
	})
}
