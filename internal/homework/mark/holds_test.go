package mark

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/sshtest"
)

// wantHeld marks, and looks for Ona in all that goes out. With no reason, she must be there.
func (d *desk) wantHeld(reason string) {
	d.Helper()
	d.mark(reason)
	isInUpload, isInZip := strings.Contains(d.read(uploadFile), "Birch"), d.zipped()["birchona_101_1_feedback.txt"] != ""
	cell := cellsOf(d.table(byHandFile))["birchona"][heldColumn]
	if isHeld := reason != ""; isInUpload == isHeld || isInZip == isHeld || !strings.Contains(cell, reason) ||
		(cell != "") != isHeld {
		d.Errorf("want held for %q; in the upload: %v; in the zip: %v\n%s", reason, isInUpload, isInZip, d.read(byHandFile))
	}
}

func onasDesk(t *testing.T, score string) *desk {
	d := newDesk(t, canvas, onasWork, score)
	d.column = "Guess"
	return d
}

func TestALowScoreIsHeldUntilAcceptedAndAgainIfItChanges(t *testing.T) {
	d := onasDesk(t, "3")
	d.wantHeld("under a third, 3 of 10")
	d.wantHeld("under a third")
	d.edit("birchona", heldColumn, "")
	accepted := d.read(byHandFile)
	d.wantHeld("")
	d.wantHeld("")
	d.penalty = 1
	d.wantHeld("under a third, 2 of 10")
	d.write(byHandFile, accepted)
	d.wantHeld("under a third, 2 of 10")
}

func TestNoScoreCannotBeAcceptedButInsteadSettlesIt(t *testing.T) {
	d := onasDesk(t, "it is in Cobol")
	d.wantHeld("no score, because it is in Cobol")
	d.edit("birchona", heldColumn, "")
	d.wantHeld("no score")
	d.edit("birchona", "instead", "7")
	d.wantHeld("")
}

func TestAJudgementBelongsToTheWorkThatItWasMadeOn(t *testing.T) {
	d := judgedDesk(t)
	stale := d.read(byHandFile)
	d.work[onasWork] = "10"
	d.wantHeld(newWorkWords)
	d.wantHeld(newWorkWords)
	if text := d.read("feedback/birchona_101.txt"); strings.Contains(text, "typo") {
		t.Error(text)
	}
	d.write(byHandFile, stale)
	d.wantHeld(newWorkWords)
	d.edit("birchona", "instead", "9.5")
	d.wantHeld("")
	d.work[onasWork] = "8"
	d.wantHeld(newWorkWords)
	d.edit("birchona", heldColumn, "")
	d.wantHeld("")
}

func TestInsteadIsHeldUnderAnotherWorth(t *testing.T) {
	d := judgedDesk(t)
	d.write(byHandFile, strings.Replace(d.read(byHandFile), "instead (of 10)", "instead (of 20)", 1))
	d.edit("birchona", "instead", "18")
	d.wantHeld("under another worth")
	d.wantHeld("under another worth")
	d.edit("birchona", heldColumn, "")
	if _, err := d.try(); err == nil || !strings.Contains(err.Error(), "from 0 to 10") {
		t.Error(err)
	}
	d.edit("birchona", "instead", "9")
	d.wantHeld("")
}

func TestTheTeachersOwnWordsHoldAMarkAndStay(t *testing.T) {
	d := judgedDesk(t)
	d.edit("birchona", heldColumn, "Ask her; she was ill")
	d.work[onasWork] = "10"
	d.wantHeld("Ask her; she was ill; " + newWorkWords)
	d.wantHeld("Ask her; she was ill; " + newWorkWords)
	d.edit("birchona", heldColumn, "")
	d.wantHeld("")
}

func TestAHoldOfAnEarlierReleaseStays(t *testing.T) {
	d := judgedDesk(t)
	d.write(byHandFile, "student,id,instead,new work\nbirchona,101,9,g.py\n")
	d.wantHeld(newWorkWords + ": g.py")
	d.edit("birchona", heldColumn, "")
	d.wantHeld("")
}

func TestAMarkThatHasArrivedGoesDownOnlyWithTheTeachersKnowledge(t *testing.T) {
	d := onasDesk(t, "10")
	d.byHand = []assignment.Criterion{{Name: "style", Points: 5}}
	d.mark()
	d.edit("birchona", "style", "5")
	d.mark("Birch, Ona (101): from none to 20")
	arrived := d.filled

	d.book = arrived
	d.edit("birchona", "adjust", "-3")
	d.wantHeld("")
	d.mark("Birch, Ona (101): from 20 to 16")

	d.book, d.byHand[0].Points = canvas, 10
	d.mark("from none to 12 (the last upload had 16)")
	d.book = arrived
	d.wantHeld("would go down, from 20 to 12")
	d.edit("birchona", heldColumn, "")
	d.wantHeld("")
	d.mark("Birch, Ona (101): from 20 to 12")
}

func TestEditedFeedbackNeverDisagreesWithTheMark(t *testing.T) {
	const file = "feedback/birchona_101.txt"
	d := onasDesk(t, "7")
	d.mark()
	d.write(file, d.read(file)+"Good work!\n")
	d.wantHeld("")
	d.edit("birchona", "adjust", "1")
	d.wantHeld(`make that "Score: 16 of 20"`)
	d.edit("birchona", heldColumn, "")
	d.wantHeld(`says "Score: 14 of 20"`)
	d.write(file, "Good work, 14 points!")
	d.wantHeld("before the total became 8")
	sshtest.Check(t, os.Remove(filepath.Join(d.out, file)))
	d.wantHeld("")
}

func TestOverruledAdviceIsNotGiven(t *testing.T) {
	if text := judgedDesk(t).read("feedback/birchona_101.txt"); strings.Contains(text, "Mend this first") {
		t.Error(text)
	}
}
