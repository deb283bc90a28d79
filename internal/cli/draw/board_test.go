package draw

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"example.com/guessh/game"
)

func boardOf(students int) Board {
	b := Board{
		Title: "Period 3", Join: "ssh NAME@guess.example.com join CDFGHJ",
		Range: game.Span{Min: 1, Max: 100}, Rounds: 3, WorstCase: 7,
	}
	for i := range students {
		name := fmt.Sprintf("s%03d", i) + strings.Repeat("山", i%29)
		b.Standings = append(b.Standings, Standing{
			Rank: i + 1, Name: name, Won: i % 4, Finished: i % 4, Round: min(3, i%4+1),
			Guesses: i % 9, Skill: 100 - i%101, MeanGuesses: 6.5, Left: 99 >> (i % 8),
		})
		b.Counts = append(b.Counts, 1+i*i%17)
	}
	return b
}

func TestSnapshot(t *testing.T) {
	want := `Period 3
Join: ssh NAME@guess.example.com join CDFGHJ

#  Name        Won  Round  Possible    Guesses  Skill  Mean
1  s000          0    1/3  ##########        0    100     -
2  s001山        1    2/3  #########.        1     99   6.5
3  s002山山      2    3/3  #######...        2     98   6.5
4  s003山山山    3    3/3  done              3     97   6.5

Rounds won, by number of guesses
    2
 ####
 ####                                  1                   1
 ####                               ####                ####
 ####                               ####                ####
    1    2    3    4    5    6    7    8    9   10   11  12+
                solver's worst: 7 ^
`
	b := boardOf(4)
	b.Counts = []int{1, 1, 8, 500}
	if b.Snapshot() != want {
		t.Errorf("got:\n%s", b.Snapshot())
	}
}

func TestPagesFitTheWindowAndShowEveryStudentOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := boardOf(rapid.SampledFrom([]int{0, 1, 30, 300}).Draw(t, "students"))
		b.WorstCase = rapid.IntRange(1, 65).Draw(t, "worst case")
		style := Style{
			Terminal: true, Color: true,
			Columns: rapid.IntRange(1, 250).Draw(t, "columns"),
			Rows:    rapid.IntRange(1, 70).Draw(t, "rows"),
		}
		usable := style.Columns >= 40 && style.Rows >= 16
		var all string
		for page := 0; page == 0 || usable; page++ {
			lines, drawn := b.Page(page, style)
			if drawn != page {
				break
			}
			for _, line := range lines {
				if len(lines) > style.Rows || ansi.StringWidth(line) > style.Columns {
					t.Fatalf("%d lines, and %q", len(lines), line)
				}
			}
			all += strings.Join(lines, "\n")
		}
		if usable && (strings.Count(all, " s0")+strings.Count(all, " s1")+strings.Count(all, " s2") != len(b.Standings) ||
			!strings.Contains(all, "CDFGHJ") || !strings.Contains(all, "^") || !strings.Contains(all, "q: quit")) {
			t.Fatalf("something is missing:\n%s", all)
		}
	})
}

func TestAScreenSendsOnlyWhatChanged(t *testing.T) {
	var screen Screen
	screen.Update([]string{"a", "b"}, Style{})
	if got := screen.Update([]string{"a", "c"}, Style{}); got != "\x1b[2H\x1b[2Kc" {
		t.Errorf("one changed line: %q", got)
	}
	if got := screen.Update([]string{
		"a", "c",
	}, Style{Columns: 9}); !strings.HasPrefix(got, "\x1b[2J") || !strings.Contains(got, "a") {
		t.Errorf("a resize: %q", got)
	}
}
