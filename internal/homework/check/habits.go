package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// findHabits finds out how to play a program whose questions or answers differ from the assignment's. Each difference is a
// failure, and the trials then play the program in its own way.
func (s *session) findHabits() error {
	if len(s.a.Levels) > 0 {
		if err := s.findSpelling(levelWords(s.a), s.takesLevels); err != nil {
			return err
		}
	}
	best, err := s.findOpening()
	if err != nil {
		return err
	}
	s.survey = best.survey
	s.habits, err = best.survey.Habits()
	s.a, s.isOpeningSure = best.a, best.survey.Fits() || best.survey.EndsAtFirstNumber()
	s.hasOneHint = s.habits.Hints == autoplay.UselessHints
	s.failEndingAtOneSide()
	s.player = s.player.Afresh(s.a, s.habits)
	s.failOpening(best)
	if first := best.survey.Game(); isHung(first) {
		s.giveUpAfter(s.keepGame(first, trial{name: rubric.Runs}, false))
	}
	return err
}

// failEndingAtOneSide has the trials play on without trusting a win, which then says nothing of the secret.
func (s *session) failEndingAtOneSide() {
	side, g, e := s.survey.EndsAtOneSide()
	if side == autoplay.UnknownSide || !s.a.GivesDirection() {
		return
	}
	found := failure{fault: endsAtOneSide, place: replyIn(g, e), what: "highest", value: "too high"}
	if side == autoplay.Below {
		found.what, found.value = "lowest", "too low"
	}
	found.hides = slices.Concat(needsRange, []rubric.Name{rubric.SecretVaries})
	s.keepHabit(found)
	s.habits.Hints, s.habits.SecretMayMove = autoplay.UselessHints, true
	s.hasFalseWins, s.hasOneHint = true, false
}

// isHung reports whether a game ended by timing out. Such a game takes too long to play again.
func isHung(g *autoplay.Game) bool {
	return g.Problem != nil && g.Problem.Exchange.State == process.Silent
}

// An opening is a guess at which questions the program asks before a round begins.
type opening struct {
	missing []game.Line
	extra   []extraQuestion
	between *place           // where it asks one more question, after each hint
	a       *game.Assignment // without the missing questions
	survey  *autoplay.Survey
}

type extraQuestion struct {
	place
	answer string
}

// key identifies an opening by its questions, whatever their answers and their order.
func (o opening) key() string {
	var prompts []string
	for _, question := range o.extra {
		prompts = append(prompts, question.at.Prompt())
	}
	return fmt.Sprint(slices.Sorted(slices.Values(o.missing)), slices.Sorted(slices.Values(prompts)))
}

// findOpening starts from the assignment's questions, and takes one away or adds one at a time, until numbers get replies where
// the guessing should begin. If no opening fits, it returns the assignment's.
func (s *session) findOpening() (*opening, error) {
	const mostOpenings = 80
	var asSet *opening
	queue, tried := []opening{{}}, map[string]bool{}
	for count := 0; len(queue) > 0 && count < mostOpenings; queue = queue[1:] {
		o := &queue[0]
		if tried[o.key()] {
			continue
		}
		count++
		if err := s.tryOpening(o); err != nil {
			return nil, err
		}
		asSet = cmp.Or(asSet, o)
		if o.survey.Fits() && (o == asSet || !asSet.survey.EndsAtFirstNumber() || !o.survey.EndsAtFirstNumber()) {
			return o, nil
		}
		g := o.survey.Game()
		if isHung(g) {
			break
		}
		if len(o.extra) == 0 || g.Problem == nil && !o.asksExtraAgain() {
			tried[o.key()] = true
			near := s.openingsNear(*o)
			if asSet.survey.Game().Problem == nil { // it took every answer, so no question stands in another's place
				near = slices.DeleteFunc(near, func(o opening) bool { return len(o.missing) > 0 && len(o.extra) > 0 })
			}
			queue = append(queue, near...)
		}
	}
	return asSet, nil
}

// asksExtraAgain reports whether the program refused the answer to the latest extra question.
func (o *opening) asksExtraAgain() bool {
	latest := o.extra[len(o.extra)-1].at.Prompt()
	return slices.ContainsFunc(o.survey.Game().Exchanges, func(e *autoplay.Exchange) bool { return e.Prompt() == latest })
}

func (s *session) tryOpening(o *opening) (err error) {
	o.a = without(s.a, o.missing)
	habits := s.habits
	habits.ExtraQuestions = map[string]string{}
	for _, question := range o.extra {
		habits.ExtraQuestions[question.at.Prompt()] = question.answer
	}
	o.survey, err = s.surveyWith(o.a, habits)
	if err != nil {
		return err
	}
	return s.findQuestionBetweenGuesses(o, habits)
}

func (s *session) surveyWith(a *game.Assignment, habits autoplay.Habits) (*autoplay.Survey, error) {
	return s.player.Afresh(a, habits).Survey(autoplay.Nearest(a, usualRange))
}

func without(a *game.Assignment, questions []game.Line) *game.Assignment {
	rest := *a
	rest.Text = maps.Clone(a.Text)
	for _, question := range questions {
		delete(rest.Text, question)
	}
	if slices.Contains(questions, game.FirstMenu) {
		delete(rest.Text, game.AskAgain)
	}
	if slices.Contains(questions, game.AskTries) && rest.Tries == 0 {
		rest.Tries = a.Usual().Tries
	}
	if slices.Contains(questions, game.AskLevel) {
		rest.Levels = nil
	}
	return &rest
}

// openingsNear lists the openings with one question fewer or one more. Leaving out a number's question comes first: a name
// typed for a number breaks the program, but a number typed for a name goes unnoticed.
func (s *session) openingsNear(o opening) (near []opening) {
	g := o.survey.Game()
	unexpected := g.UnexpectedPrompts()
	if g.Problem != nil && g.Problem.Kind == autoplay.Stopped && len(unexpected) == 0 && s.asksEveryQuestionSoFar(g) {
		return nil
	}
	for _, question := range slices.Concat(o.a.Questions(), o.a.Opening()) {
		if question.Role() == game.Asks && !g.Shows(question) && !o.survey.EndsAtFirstNumber() {
			near = append(near, opening{missing: append(slices.Clone(o.missing), question), extra: o.extra})
		}
	}
	for _, e := range unexpected {
		for _, answer := range autoplay.ExtraAnswers(o.a) {
			extra := append(slices.Clone(o.extra), extraQuestion{promptIn(g, e), answer})
			near = append(near, opening{missing: o.missing, extra: extra})
		}
	}
	return near
}

// asksEveryQuestionSoFar is false of a program that waited with no prompt, where any question may have been meant.
func (s *session) asksEveryQuestionSoFar(g *autoplay.Game) bool {
	return !slices.ContainsFunc(g.Exchanges, func(e *autoplay.Exchange) bool {
		return e.State == process.Waiting && !g.Shows(e.Expected[len(e.Expected)-1].Line)
	})
}

func (s *session) failOpening(o *opening) {
	for _, question := range o.extra {
		s.keepHabit(failure{fault: asksTooMuch, place: question.place})
	}
	if o.between != nil {
		s.keepHabit(failure{fault: asksTooMuch, place: *o.between})
	}
	g := o.survey.Game()
	for _, question := range o.missing {
		s.keepHabit(s.missingQuestion(question, g))
	}
	s.isOtherAssignment = len(o.missing) > 0 && !o.survey.KnowsAnyLine()
}

func (s *session) keepHabit(found failure) {
	found.weight = 1
	s.keep(&record{Game: found.game, findings: findings{failures: []failure{found}}})
}

// missingQuestion is the failure for a question that is never asked, as shown in g. It hides the checks that need the answer.
func (s *session) missingQuestion(question game.Line, g *autoplay.Game) failure {
	asksNothing := func(line game.Line) bool { return line.Role() != game.Asks || line != question && !s.a.Has(line) }
	questions := slices.DeleteFunc(slices.Concat(s.set.Opening(), s.set.Questions()), asksNothing)
	e := g.Exchanges[min(slices.Index(questions, question), len(g.Exchanges)-1)]
	missing := failure{fault: asksTooLittle, place: promptIn(g, e), due: e.InPlaceOfLast(question)}
	missing.what = cmp.Or(question.About(), map[game.Line]string{game.AskName: "the player's name"}[question], "a choice")
	missing.isGap, missing.dueText = true, missing.due.Text(s.set)
	for _, name := range rubric.Names() {
		if rubric.Applies(s.set, name) && !rubric.Applies(s.a, name) {
			missing.hides = append(missing.hides, name)
		}
	}
	missing.hides = append(missing.hides, needsQuestion[question]...)
	return missing
}

// needsQuestion has the checks that an assignment would still have without a question, but that then mean nothing.
var needsQuestion = map[game.Line][]rubric.Name{
	game.AskName:  {rubric.PlayerName},
	game.AskMin:   {rubric.BothEnds, rubric.BadSetting, rubric.Promise},
	game.AskMax:   {rubric.BothEnds, rubric.BadSetting, rubric.Promise},
	game.AskTries: {rubric.Tries, rubric.BadSetting},
	game.AskLevel: {rubric.BothEnds},
}
