package check

import (
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// A fault is a kind of mistake.
type fault struct {
	check rubric.Name
	// why explains a failure. It has a game's placeholders, and {what} and {value}, all filled from the failure.
	why string
	// advice replaces the check's advice, if it is set.
	advice string
	// isOfAnyGame is set if the fault stays with its own check even when only a special game shows it.
	isOfAnyGame bool
	// isMinor is set if it costs only half of its check.
	isMinor bool
	// isAbsence is set for something that never happened in many games. No one line is wrong, so none is drawn.
	isAbsence bool
}

// The program stops.
var (
	endsAtOnce = fault{
		check: rubric.Runs, why: "The program ended before it read any answer.",
		advice: "In some runs, your program ends before it reads any answer. Can the secret equal the first value of the guess?",
	}
	neverPlays = fault{
		check: rubric.Runs, why: endsAtOnce.why,
		advice: "Your program ends before it reads any answer. Is the code that plays the game ever called?",
	}
	endsEarly = fault{
		check: rubric.Runs, why: "The program {what} before the game was over.",
		advice: "Your program ends before the game is over.",
	}
	endsAfterOne = fault{
		check: rubric.Runs, why: "The round ends after one guess, although that was not the secret. It should ask again.",
		advice: "Your game stops after the first guess. It needs a loop.",
	}
	endsOnAMiss = fault{
		check: rubric.Runs, why: "The round ends after {count} guesses, although the last was not the secret. This assignment has no limit on tries.",
		advice: "Your game has a limit on tries, and the assignment has none.", isMinor: true,
	}
	floods = fault{
		check: rubric.Runs, why: "The program floods its output: it printed on and on without waiting for an answer.",
		advice: "Your program prints without end. Does its loop read a new guess each time?",
	}
	closesInput = fault{
		check: rubric.Runs, why: "The program has closed its input, so it cannot read an answer.",
		advice: "Your program closes its input before the game is over.",
	}
	multiplies = fault{
		check: rubric.Runs, why: "The program started more than {count} processes.",
		advice: "Your program starts processes without end.",
	}
	hangs = fault{
		check: rubric.Runs, why: "The program hangs: for {what} it printed nothing, and did not read an answer.",
		advice: "Your program hangs: it stops printing, and reads nothing.",
	}
	goesOn      = fault{check: rubric.Exit, why: "The player chose to stop, but the program went on instead of exiting."}
	startsAgain = fault{
		check: rubric.Exit, why: "The round is over, but the program asks for more.",
		advice: "Your game goes on when the round is over. It should end there.",
	}
	lingers = fault{
		check: rubric.Exit, why: "The game was over, but the program did not exit.",
		advice: "Your program does not exit when the game is over.",
	}
	badStatus   = fault{check: rubric.Exit, why: "The game was over, and the program {what}. It should exit with status 0."}
	leavesChild = fault{
		check: rubric.Exit, why: "The program exited, but left a child process running. Wait for whatever you start.",
	}
)

// Its questions are not the assignment's.
var (
	noPrompt = fault{
		check: rubric.Prompts, why: "The program waited for an answer without showing its prompt. Print the prompt before you read.",
		advice: "Your program waits for an answer without showing its prompt.", isOfAnyGame: true,
	}
	wrongQuestion = fault{check: rubric.Prompts, why: "The program asks this where the assignment has another question."}
	wrongOrder    = fault{check: rubric.Prompts, why: "The questions are in the wrong order."}
	asksTooMuch   = fault{
		check: rubric.Prompts, why: "The program waits for an answer to a question that the assignment does not have. Take it out.",
		advice: "Your program asks a question that the assignment does not have.",
	}
	asksTooLittle = fault{
		check: rubric.Prompts, why: "The program never asks for {what}.",
		advice: "Your program leaves out one of the assignment's questions.",
	}
	noGuessShown = fault{check: rubric.Prompts, why: "The program waits for an answer without having shown a guess."}
	noOffer      = fault{
		check: rubric.PlayAgain, why: "The round is over, and the program does not wait to hear whether to play another.",
		advice: "Your game ends after one round, without letting the player choose another.",
	}
	wrongMenu    = fault{check: rubric.Menus, why: "This is the wrong menu."}
	computerIdle = fault{check: rubric.Menus, why: "The computer was asked to play, but no guess of its own was shown."}
)

// Its words or numbers are wrong.
var (
	otherWords = fault{check: rubric.Text, isOfAnyGame: true, why: "This line differs from the assignment's."}
	extraLine  = fault{check: rubric.Text, isOfAnyGame: true, why: "The assignment has no such line."}
	strayLine  = fault{check: rubric.Text, isOfAnyGame: true, why: "The assignment does not print this line here."}
	outOfPlace = fault{
		check: rubric.Text, isOfAnyGame: true, why: "The expected words are there, but not in their place, or not on a line of their own.",
	}
	missingLine   = fault{check: rubric.Text, isOfAnyGame: true, why: "A line of the assignment is missing here."}
	otherSpelling = fault{
		check: rubric.Text, why: "The program should accept {what} here. It was played with {value} instead.",
		advice: "Your game does not accept an answer as the assignment spells it.",
	}
	unaskedNumber = fault{
		check: rubric.Text, isOfAnyGame: true, why: "The program names the last number that is left without asking about it.",
	}
	wrongValue   = fault{why: "In this line, {what} should be {value}."}
	wrongSecret  = fault{why: "By the replies, {what} was {value}."}
	notTheGuess  = fault{why: "The guess was called right, so in this line {what} should be {value}."}
	missingValue = fault{
		why:    "This line should show {what}, but that is missing.",
		advice: "A line of your game leaves out a number that it should show.",
	}
	wrongOrMissingValue = fault{
		why:    "This line should show {what}, which is {value}.",
		advice: "A number that your game should show is wrong or missing.",
	}
	wrongPromise = fault{
		why: "From {min} to {max} the promise should be {value}: doubling 1 that many times first reaches how many numbers there are.",
	}
	partOfName = fault{why: "This line should have the player's name: the whole line that was typed, spaces and all."}
)

// Its replies or its secrets are wrong.
var (
	repliesClash = fault{
		check: rubric.Replies, why: "No whole number is {what}. Are the hints the right way round, and does the secret stay the same?",
	}
	noSecretFits = fault{check: rubric.Replies, why: "No secret from {min} to {max} fits what the program says in this round."}
	straySecret  = fault{
		check: rubric.BothEnds, why: "No secret from {min} to {max} fits what the program says in this round. Are both ends of its range right?",
		advice: "Your secret can lie outside the range.",
	}
	falseHint   = fault{check: rubric.Replies, why: "The round was won with {secret}, so this reply to {guess} is not true."}
	swappedHint = fault{
		check: rubric.Replies, why: "The round was won with {secret}, so this reply to {guess} is not true. Are the hints the right way round?",
		advice: "Your two hints are the wrong way round.",
	}
	sameHint = fault{
		check: rubric.Replies, why: "The program gives this reply both to guesses that are too low and to guesses that are too high.",
	}
	hintAndWin = fault{
		check: rubric.Replies, why: "The guess {guess} is right, but the program calls it wrong as well.",
		advice: "A right guess also gets the reply for a wrong one.",
	}
	neverWins = fault{
		check: rubric.Replies, why: "Of {count} guesses, none was called right. Is the guess compared with the secret as a number, and does a right one end the round?",
		advice: "Your game never calls a guess right.", isAbsence: true,
	}
	alwaysWins = fault{
		check: rubric.Replies, why: "Whatever the first guess is, the program calls it right.",
		advice: "Your game calls every guess right.",
	}
	winsUnasked = fault{
		check: rubric.Replies, why: "The program declared a win before any guess was made.",
		advice: "Your game is won before any guess is made.",
	}
	saysNothing = fault{
		check: rubric.Replies, why: "The program asks again without saying anything about the guess.",
		advice: "Your game says nothing about some wrong guesses.",
	}
	showsSecret = fault{
		check: rubric.SecretVaries, why: "The secret was {value}, and the program had printed that number{what} before the first guess. So it does in every game.",
		advice: "Your game prints its secret before the first guess. Take that out.", isMinor: true, isOfAnyGame: true,
	}
	sameEachRun  = fault{check: rubric.SecretVaries, why: "In {rounds} runs, a second apart, the secret was always {what}. Pick it at random, and seed the generator when the program starts.", isAbsence: true}
	sameEachTime = fault{
		check: rubric.PlayAgain, why: "In {rounds} rounds the secret was always {what}. Pick a new one for each round.",
	}
	neverAnEnd   = fault{check: rubric.BothEnds, why: "In {rounds} rounds, the secret was never the {what} number of the range. From {min} to {max}, that is {secret}.", isAbsence: true}
	levelIgnored = fault{check: rubric.Levels, why: "In {rounds} rounds at the level {level}, the secret was never {what}. It can be anything from {min} to {max}.", isAbsence: true}
	wrongClose   = fault{check: rubric.Close, why: "From {min} to {max}, close means {value} away or less. The secret was {secret}, so the guess {guess} is {distance} away."}
)

// It refuses the wrong answers.
var (
	refusesGuess = fault{
		check: rubric.OutsideRange, why: "With the range {min} to {max}, the guess {what} should be answered, but was refused.",
		advice: "Your game refuses a guess that is in the range.",
	}
	takesInvalid = fault{
		check: rubric.OutsideRange, why: `The program should refuse "{what}" and ask again, but it took it for an answer.`,
	}
)

const lastTryAdvice = "A right guess on the last try does not win."

// Its limit on tries is wrong.
var (
	tooManyTries = fault{check: rubric.Tries, why: "The limit is {tries} {tries:try|tries}, but the round went on after that."}
	tooFewTries  = fault{check: rubric.Tries, why: "The limit is {tries} {tries:try|tries}, but the round ended after {count}."}
	winsAndLoses = fault{
		check: rubric.Tries, why: "The last try was right, but the program said that the round was lost as well.",
		advice: "A win on the last try also prints the losing line.",
	}
	lastTryLoses = fault{
		check: rubric.Tries, why: "The last try was right, and that should win, but the round was lost.", advice: lastTryAdvice,
	}
	neverWinsLast = fault{check: rubric.Tries, why: "In {rounds} rounds, the last try was never called right. Chance does not explain that.", advice: lastTryAdvice, isAbsence: true}
	secretIsGuess = fault{check: rubric.Lost, why: "The guess {guess} was called wrong, so it cannot have been the secret."}
	silentLoss    = fault{
		check: rubric.Lost, why: "The tries ran out, and no line that says so could be found.",
		advice: "Your game does not say that the round is lost.",
	}
)

// Its search is wrong.
var (
	slowSearch = fault{check: rubric.ComputerGuesses, why: "The computer took more than the {count} guesses that halving needs. Each answer should rule out half of the numbers, and the guess itself."}
	givesUp    = fault{
		check: rubric.ComputerGuesses, why: "The computer stopped without finding the secret, and halving would have come nearer.",
	}
	neverFinds = fault{
		check: rubric.ComputerGuesses, why: "These are the true answers for the secret {secret}, and the program never found {secret}.",
	}
	guessesPast  = fault{check: rubric.Runs, why: "The program was told that its guess was right, but guessed again."}
	believesLies = fault{check: rubric.Contradiction, why: "No number fits these answers, and the program did not say so."}
)

// of returns the same fault under another check.
func (f fault) of(check rubric.Name) fault {
	f.check = check
	return f
}

// A failure is a fault, and the place in a game where it showed.
type failure struct {
	fault
	place
	due autoplay.Expected // what should have come there; it has no Line if that is not known
	// dueText is one line of due, if only that is wrong.
	dueText string
	// beforeValue is the start of dueText, up to the value that is wrong.
	beforeValue *string

	// moreLines are wrong in the same way as the place's own line, and follow it.
	moreLines []string

	values      game.Values
	what, value string

	endsGame bool
	// weight is higher for a failure that should be shown before others of its check.
	weight int
	// hides has the checks that cannot be tried in a program with this failure, and voids those that lose their meaning.
	hides, voids []rubric.Name
	// leavesOut has the assignment's lines that the failure keeps from being printed, apart from due.
	leavesOut []game.Line
}

// needsHints has the checks that mean nothing without true hints.
var needsHints = []rubric.Name{rubric.Close}

func (f failure) linesLeftOut() []game.Line {
	if f.isGap || f.endsGame || f.line == "" {
		return append(slices.Clone(f.leavesOut), f.due.Line)
	}
	return f.leavesOut
}

// A place is a line of a game's screen.
type place struct {
	game *autoplay.Game
	at   *autoplay.Exchange
	// line is one of that exchange's response. With none, the place is the end of the response.
	line string
	// linesBefore is how many lines to skip in looking for line, if a response has it several times.
	linesBefore int
	// isGap moves the place to just before the line, where another is missing.
	isGap bool
	// earlier is another exchange that the reader needs to see.
	earlier *autoplay.Exchange
}

func endOf(g *autoplay.Game, e *autoplay.Exchange) place { return place{game: g, at: e} }

// replyIn is the first line of a response, and promptIn its last.
func replyIn(g *autoplay.Game, e *autoplay.Exchange) place {
	return place{game: g, at: e, line: append(printedLines(e.Text), "")[0]}
}

func promptIn(g *autoplay.Game, e *autoplay.Exchange) place {
	lines := append([]string{""}, printedLines(e.Text)...)
	return place{game: g, at: e, line: lines[len(lines)-1]}
}

func printedLines(text string) []string {
	return slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool { return strings.TrimSpace(line) == "" })
}

// answersBefore is how many answers were typed before the place.
func (p place) answersBefore() int { return slices.Index(p.game.Exchanges, p.at) }

// findings are what some games have shown.
type findings struct {
	seen     evidence
	failures []failure
}

func (f *findings) fails(name rubric.Name) bool {
	return slices.ContainsFunc(f.failures, func(known failure) bool { return known.check == name })
}

func (f *findings) has(kind fault) bool {
	return slices.ContainsFunc(f.failures, func(known failure) bool { return known.fault == kind })
}

func (f *findings) fail(found failure) { f.failures = append(f.failures, found) }
