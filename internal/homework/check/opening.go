package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// An opening is a guess at which questions the program asks before a round begins.
type opening struct {
	missing []game.Line
	extra   []extraQuestion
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
// the guessing should begin. If none is found, it returns the assignment's.
func (s *session) findOpening() (_ *opening, isFound bool, err error) {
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
			return nil, false, err
		}
		asSet = cmp.Or(asSet, o)
		if o == asSet && (o.survey.Fits() || o.stopsByItself()) || o != asSet && o.explains(asSet) {
			return o, true, nil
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
	return asSet, false, nil
}

// explains reports whether an opening other than the assignment's fits the program. The questions that it shares with the
// assignment must be in the assignment's words, since nothing else tells which of them is which.
func (o *opening) explains(asSet *opening) bool {
	isUnseen := func(line game.Line) bool { return line.Role() == game.Asks && !o.survey.Game().Shows(line) }
	isNoBetter := asSet.survey.EndsAtFirstNumber() && o.survey.EndsAtFirstNumber()
	return o.survey.Fits() && !isNoBetter && !slices.ContainsFunc(slices.Concat(o.a.Opening(), o.a.Questions()), isUnseen)
}

// stopsByItself is true of a program that stops before its first guess, although each answer was for the question on the screen.
func (o *opening) stopsByItself() bool {
	g := o.survey.Game()
	isStop := g.Problem != nil && (g.Problem.Kind == autoplay.Stopped || g.Problem.Kind == autoplay.EarlyWin)
	return isStop && !slices.ContainsFunc(g.Exchanges[:len(g.Exchanges)-1], func(e *autoplay.Exchange) bool {
		return !g.Shows(e.Expected[len(e.Expected)-1].Line)
	})
}

// seemsOfOtherAssignment is true of a program that has none of the assignment's lines, and lacks more than the player's name.
func (o *opening) seemsOfOtherAssignment() bool {
	isSetting := func(question game.Line) bool { return question != game.AskName }
	return slices.ContainsFunc(o.missing, isSetting) && !o.survey.KnowsAnyLine()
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
	o.survey, err = s.player.Afresh(o.a, habits).Survey(autoplay.Nearest(o.a, usualRange))
	return err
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
	for _, question := range slices.Concat(o.a.Questions(), o.a.Opening()) {
		if question.Role() == game.Asks && !g.Shows(question) && !o.survey.EndsAtFirstNumber() {
			near = append(near, opening{missing: append(slices.Clone(o.missing), question), extra: o.extra})
		}
	}
	for _, e := range g.UnexpectedPrompts() {
		for _, answer := range autoplay.ExtraAnswers(o.a, e) {
			extra := append(slices.Clone(o.extra), extraQuestion{promptIn(g, e), answer})
			near = append(near, opening{missing: o.missing, extra: extra})
		}
	}
	return near
}

func (s *session) failOpening(o *opening) {
	for _, question := range o.extra {
		s.keepHabit(failure{fault: asksTooMuch, place: question.place})
	}
	g := o.survey.Game()
	for _, question := range o.missing {
		s.keepHabit(s.missingQuestion(question, g))
	}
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
