package game

import "slices"

// A Line names one piece of an assignment's text, by its key in an assignment file.
type Line string

// The lines.
const (
	Welcome         Line = "welcome"
	AskName         Line = "ask_name"
	Greeting        Line = "greeting"
	FirstMenu       Line = "first_menu"
	AskLevel        Line = "ask_level"
	BadLevel        Line = "bad_level"
	AskMin          Line = "ask_min"
	AskMax          Line = "ask_max"
	AskTries        Line = "ask_tries"
	BadSetting      Line = "bad_setting"
	Start           Line = "start"
	AskFirstGuess   Line = "ask_first_guess"
	AskGuess        Line = "ask_guess"
	ComputerGuess   Line = "computer_guess"
	AskReply        Line = "ask_reply"
	BadAnswer       Line = "bad_answer"
	OutOfRange      Line = "out_of_range"
	BelowRange      Line = "below_range"
	AboveRange      Line = "above_range"
	SayTooLow       Line = "too_low"
	SayCloseLow     Line = "close_low"
	SayTooHigh      Line = "too_high"
	SayCloseHigh    Line = "close_high"
	SayWrong        Line = "wrong"
	SayCorrect      Line = "correct"
	SayCorrectFirst Line = "correct_first"
	SayLost         Line = "lost"
	Contradiction   Line = "contradiction"
	AskAgain        Line = "again"
	Goodbye         Line = "goodbye"
)

// Text is an assignment's lines, each printed exactly as written once its
// placeholders are filled. A line that is empty still counts as being there.
type Text map[Line]string

// A Role is what a line does.
type Role int

// The roles.
const (
	Says    Role = iota
	Asks         // and waits for an answer
	Replies      // to a guess that counts
	Refuses      // an answer, after which the question comes again
)

// A part is a stretch of a game whose lines come one after another.
type part int

const (
	opening part = iota + 1
	setUp
	ending
)

// A step is all that is known of a line. A question outside a round can both accept an answer and give one.
type step struct {
	line  Line
	role  Role
	part  part
	reply Reply // what a line that replies means

	about  string // what a question asks for
	accept func(f *flow, word string) error
	give   func(a *Assignment, plan Plan) string
}

// steps has every line, in the order of play.
//
//nolint:gochecknoglobals // a table that is never changed
var steps = []step{
	{line: Welcome, part: opening},
	{line: AskName, role: Asks, part: opening, accept: acceptName, give: giveName},
	{line: Greeting, part: opening},
	{line: FirstMenu, role: Asks, part: opening, accept: acceptChoice, give: giveChoice},
	{line: AskLevel, role: Asks, part: setUp, accept: acceptLevel, give: giveLevel, about: "the level"},
	{line: AskMin, role: Asks, part: setUp, accept: acceptMin, give: giveMin, about: "the smallest number"},
	{line: AskMax, role: Asks, part: setUp, accept: acceptMax, give: giveMax, about: "the largest number"},
	{line: AskTries, role: Asks, part: setUp, accept: acceptTries, give: giveTries, about: "the number of tries"},
	{line: BadLevel, role: Refuses},
	{line: BadSetting, role: Refuses},
	{line: Start},
	{line: AskFirstGuess, role: Asks},
	{line: AskGuess, role: Asks},
	{line: ComputerGuess},
	{line: AskReply, role: Asks},
	{line: BadAnswer, role: Refuses},
	{line: OutOfRange, role: Refuses},
	{line: BelowRange, role: Refuses},
	{line: AboveRange, role: Refuses},
	{line: SayTooLow, role: Replies, reply: TooLow},
	{line: SayCloseLow, role: Replies, reply: CloseLow},
	{line: SayTooHigh, role: Replies, reply: TooHigh},
	{line: SayCloseHigh, role: Replies, reply: CloseHigh},
	{line: SayWrong, role: Replies, reply: Wrong},
	{line: SayCorrect, role: Replies, reply: Correct},
	{line: SayCorrectFirst, role: Replies, reply: Correct},
	{line: SayLost},
	{line: Contradiction},
	{line: AskAgain, role: Asks, part: ending, accept: acceptChoice, give: giveChoice},
	{line: Goodbye},
}

// Lines lists the lines that have one of the roles, or with none given all of them, in the order of play.
func Lines(roles ...Role) (lines []Line) {
	for _, s := range steps {
		if len(roles) == 0 || slices.Contains(roles, s.role) {
			lines = append(lines, s.line)
		}
	}
	return lines
}

func (l Line) step() *step {
	for i := range steps {
		if steps[i].line == l {
			return &steps[i]
		}
	}
	return &step{line: l}
}

// Role says what the line does.
func (l Line) Role() Role { return l.step().role }

// About is what a set-up question asks for, as in "the smallest number". It is empty for any other line.
func (l Line) About() string { return l.step().about }

// Reply is what the line says of a guess, if it replies.
func (l Line) Reply() (reply Reply, isReply bool) { return l.step().reply, l.Role() == Replies }

// Opening lists the assignment's lines that come once, at the start.
func (a *Assignment) Opening() []Line { return a.linesOf(opening, nil) }

// Questions lists what the player is asked before each round, in order.
func (a *Assignment) Questions() []Line {
	return a.linesOf(setUp, append([]Line{AskLevel}, a.Order...))
}

// Settable lists those of the questions that ask for a number.
func (a *Assignment) Settable() []Line {
	return slices.DeleteFunc(a.Questions(), func(question Line) bool { return question == AskLevel })
}

// Ending lists the assignment's lines that come after each round.
func (a *Assignment) Ending() []Line { return a.linesOf(ending, nil) }

func (a *Assignment) linesOf(wanted part, first []Line) (lines []Line) {
	add := func(s *step) {
		if s.part == wanted && a.Has(s.line) && !slices.Contains(lines, s.line) {
			lines = append(lines, s.line)
		}
	}
	for _, line := range first {
		add(line.step())
	}
	for i := range steps {
		add(&steps[i])
	}
	return lines
}

// Prompt is the line that asks for a guess when count have been made.
func (a *Assignment) Prompt(count int) Line {
	if count == 0 && a.Has(AskFirstGuess) {
		return AskFirstGuess
	}
	return AskGuess
}

// ReplyLine is the line that gives reply to guess number count.
func (a *Assignment) ReplyLine(reply Reply, count int) Line {
	for _, s := range steps {
		if s.role == Replies && s.reply == reply && reply != Correct {
			return s.line
		}
	}
	if count == 1 && a.Has(SayCorrectFirst) {
		return SayCorrectFirst
	}
	return SayCorrect
}

// RefusalOf is the line that refuses a guess in a round over span, or "" if the guess is answered and counted.
func (a *Assignment) RefusalOf(guess int64, span Span) Line {
	switch {
	case guess < span.Min && a.Has(BelowRange):
		return BelowRange
	case guess > span.Max && a.Has(AboveRange):
		return AboveRange
	case !span.Contains(guess) && a.Has(OutOfRange):
		return OutOfRange
	default:
		return ""
	}
}
