package check_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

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
		if verdicts(report) != "replies" || !strings.Contains(report.With(check.Failed)[0].Detail, "right way round") {
			t.Errorf("%d:\n%s", secret, report.Text())
		}
	}
}

func TestSwappedRepliesHideNothingWithFewTries(t *testing.T) {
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
		}); verdicts(report) != "replies" {
			t.Errorf("%d:\n%s", secret, report.Text())
		}
	}
}
