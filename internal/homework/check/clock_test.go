package check_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/homework/process/processtest"
)

const upToTen = `max = 10
[text]
ask_guess = "Number? "
too_low = "Up.\n"
too_high = "Down.\n"
correct = "Yes.\n"
again = "Again? "
`

// A clockSeeded solution to upToTen has one secret for each second.
type clockSeeded struct {
	firstSecret int // in the second in which the check begins
	swapped     bool
	// crashesAt is where it cannot bear a shifted clock, as Python's time.sleep cannot.
	crashesAt string
}

func (c clockSeeded) main(t *processtest.Terminal) {
	crashes := func(at string) bool {
		if at == c.crashesAt && t.Second > 1000 {
			t.Exit = process.Exit{Status: 1}
		}
		return !t.Exit.Clean()
	}
	random := rand.New(rand.NewPCG(uint64(t.Second), 1))
	for round, again := 0, "y"; again == "y" && !crashes(fmt.Sprint("round ", round)); round++ {
		secret := 1 + random.IntN(10)
		if t.Second == 0 && round == 0 {
			secret = c.firstSecret
		}
		for {
			word, err := t.Ask("Number? ")
			guess, _ := strconv.Atoi(word)
			if err != nil {
				return
			} else if guess == secret {
				break
			}
			t.Print(map[bool]string{true: "Up.\n", false: "Down.\n"}[guess < secret != c.swapped])
		}
		t.Print("Yes.\n")
		if crashes("win") {
			return
		}
		again, _ = t.Ask("Again? ")
	}
	crashes("exit")
}

func TestAnEndThatTheClockNeverPicksIsCaught(t *testing.T) {
	upToEleven := strings.Replace(upToTen, "max = 10", "max = 11", 1)
	report := mark(t, upToEleven, &processtest.Machine{Faketime: true, Main: clockSeeded{firstSecret: 5}.main})
	if verdicts(report) != "both-ends" || !strings.Contains(oneLine(report.Text()), "that is 11") {
		t.Error(report.Text())
	}
}

func TestAProgramThatCannotBearAShiftedClockLosesNothing(t *testing.T) {
	for _, at := range []string{"round 0", "win", "round 1", "exit"} {
		if report := mark(t, upToTen, &processtest.Machine{
			Faketime: true, Main: clockSeeded{firstSecret: 5, crashesAt: at}.main,
		}); verdicts(report) != "" {
			t.Errorf("%s:\n%s", at, report.Text())
		}
	}
}

func TestSwappedRepliesAreNamedWhateverTheFirstSecret(t *testing.T) {
	for secret := 1; secret <= 10; secret++ {
		report := mark(t, upToTen, &processtest.Machine{
			Faketime: true, Main: clockSeeded{firstSecret: secret, swapped: true}.main,
		})
		if verdicts(report) != "replies" || !strings.Contains(oneLine(report.With(check.Failed)[0].Detail), "right way round") {
			t.Errorf("%d:\n%s", secret, report.Text())
		}
	}
}

func TestSwappedRepliesHideNothingWithFewTries(t *testing.T) {
	slow(t)
	for second := 220; second < 270; second++ { // in three of these, an end is heard with one try left
		machine := machineFor("clock swapped")
		machine.Faketime = true
		machine.Sleep(time.Duration(second) * time.Second)
		if report := mark(t, six, machine); verdicts(report) != "replies" {
			t.Fatalf("at second %d:\n%s", second, report.Text())
		}
	}
}

func TestAFirstSecretOutsideTheRangeHidesNothing(t *testing.T) {
	for _, secret := range []int{0, 11} {
		if report := mark(t, upToTen, &processtest.Machine{
			Faketime: true, Main: clockSeeded{firstSecret: secret}.main,
		}); verdicts(report) != "both-ends" && verdicts(report) != "" { // only the survey may have met that secret
			t.Errorf("%d:\n%s", secret, report.Text())
		}
	}
}

// javaDraw is new Random(seed).nextInt(n), whose first value hardly moves with the seed if n is a power of two.
func javaDraw(seed, n int64) int64 {
	next := ((seed^0x5DEECE66D)*0x5DEECE66D + 11) & (1<<48 - 1) >> 17
	if n&(n-1) == 0 {
		return n * next >> 31
	}
	return next % n
}

// slowDraw is GCC's default_random_engine(seed), whose first value hardly moves for any n.
func slowDraw(seed, n int64) int64 { return seed % (1<<31 - 1) * 16807 % (1<<31 - 1) * n >> 31 }

func TestAGeneratorThatHardlyMovesCostsNothing(t *testing.T) {
	for name, draw := range map[string]func(seed, n int64) int64{"Java": javaDraw, "GCC": slowDraw} {
		for attempt := range int64(8) {
			bySecond, a := attempt%2 == 0, game.Range.Assignment()
			machine := &processtest.Machine{Faketime: attempt%4 < 2, Main: func(t *processtest.Terminal) {
				seed := map[bool]int64{true: t.Second, false: t.Millisecond}[bySecond]
				(&planted{console: t, a: a, draw: func(span game.Span) int64 {
					return span.Min + draw(seed, int64(span.Width())+1)
				}}).main()
			}}
			machine.Sleep(time.Duration(1_790_000_000+977*attempt) * time.Second)
			if report := mark(t, assignment.Write(a), machine); !report.Passed {
				t.Errorf("%s, attempt %d:\n%s", name, attempt, report.Text())
			}
		}
	}
}

// The win is announced inside the loop, which a right first guess never enters.
func TestASilentWinAtAnEndIsNotTakenForAnEndThatIsNeverPicked(t *testing.T) {
	file := strings.NewReplacer("max = 10", "max = 20", `again = "Again? "`, "").Replace(upToTen)
	report := mark(t, file, &processtest.Machine{Main: func(t *processtest.Terminal) {
		secret := 1 + t.Random.IntN(20)
		for count := 1; ; count++ {
			word, err := t.Ask("Number? ")
			guess, _ := strconv.Atoi(word)
			if guess == secret && count > 1 {
				t.Print("Yes.\n")
			}
			if guess == secret || err != nil {
				return
			}
			t.Print(map[bool]string{true: "Up.\n", false: "Down.\n"}[guess < secret])
		}
	}})
	if report.Passed || strings.Contains(report.Text(), "never the") {
		t.Error(report.Text())
	}
}
