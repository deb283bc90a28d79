package check

import (
	"slices"
	"strconv"

	"example.com/guessh/internal/assignment/rubric"
)

// A Cause is the kind of reason for which a report has no score.
type Cause string

const (
	NotFollowed Cause = "not-followed" // guessh could not read the program, or not try it in full
	Unsure      Cause = "undecided"    // too much is undecided
	OfMachine   Cause = "machine"
	OfWork      Cause = "work" // its files cannot be built or started
)

const ourLimit = "That is a limit of guessh, and no fault of yours. Your teacher can mark the program by hand."

// causes has, for each, words with nothing of the program's in them, which a lab may store, and advice for the student.
var causes = map[Cause]struct{ summary, advice string }{
	NotFollowed: {"guessh could not follow it", ourLimit},
	Unsure:      {"too many checks are undecided", ourLimit},
	OfMachine:   {"this machine cannot run it", "That is no fault of your program. Tell your teacher."},
	OfWork:      {"it could not be built or started", "Put that right and try again, or ask your teacher."},
}

// WhyNoScore is the report's Cause in words.
func (r *Report) WhyNoScore() string { return "No score: " + causes[r.Cause].summary + "." }

// Unchecked returns the report on a program that could not be tried at all. reason must be safe to show.
func Unchecked(config Config, cause Cause, reason string) *Report {
	r := newReport(config)
	r.Cause, r.Error = cause, reason
	return r
}

// A doubt is why the program was not followed.
type doubt struct {
	reason string
	at     *place // the response that could not be placed, if there is one
}

const (
	unknownResponse = "guessh could not tell what one of the program's responses means"
	unknownOpening  = "guessh could not find where the program's guessing begins"
	unknownRange    = "guessh could not tell whether the program lacks a hint or has a range of its own"
	otherAssignment = "the program seems to be for another assignment"
	outOfTime       = "the time ran out before the program had been tried in full"
)

// withhold fills in the report on a program that was not followed. Of the verdicts it keeps only one that needs no reading.
func (h *history) withhold(r *Report, d doubt, config Config) *Report {
	r.Cause, r.Error = NotFollowed, d.reason
	r.TimedOut, r.OtherAssignment = r.TimedOut || d.reason == outOfTime, d.reason == otherAssignment
	if d.at != nil {
		unplaced := failure{fault: fault{why: "guessh could not place the marked response."}, place: *d.at}
		r.Unplaced = unplaced.draw(config.Folder)
	}
	for _, record := range h.records {
		if i := slices.IndexFunc(record.failures, standsAlone); i >= 0 && !record.trial.isSpecial {
			r.Checks = everyCheck(h.set)[:1]
			r.Checks[0].describe(verdict{status: Failed, failures: record.failures[i : i+1]}, config.Folder)
			break
		}
	}
	return r
}

// standsAlone is true of a crash, a hang or a flood, unless it followed a word that we may have typed in the wrong place.
func standsAlone(f failure) bool {
	_, notNumber := strconv.Atoi(f.at.Typed)
	return f.check == rubric.Runs && breaksDownAt(f.game, f.at) && (notNumber == nil || f.answersBefore() == 0)
}
