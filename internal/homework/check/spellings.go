package check

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// An attempt is what came of giving some answers. With neither field set, play never got that far.
type attempt struct {
	isTaken bool
	refused *place
}

func refusedIn(g *autoplay.Game, e *autoplay.Exchange) attempt {
	return attempt{refused: new(replyIn(g, e))}
}

// An answerTest plays a game that needs the answers.
type answerTest func(*autoplay.Player) (attempt, error)

// spellingsOf lists the other ways in which a program may want a word. A level can also go by its number.
func spellingsOf(answer autoplay.Answer, number int) []string {
	letters := []rune(answer.Word)
	initial, rest := string(letters[:1]), strings.ToLower(string(letters[1:]))
	spellings := []string{
		strings.ToLower(answer.Word), strings.ToUpper(initial) + rest, strings.ToUpper(answer.Word),
		strings.ToLower(initial), strings.ToUpper(initial),
	}
	if answer.Question == game.AskLevel {
		spellings = append(spellings, strconv.Itoa(number))
	} else if whole, isInitial := map[string]string{"y": "yes", "n": "no"}[strings.ToLower(answer.Word)]; isInitial {
		spellings = append(spellings, whole, strings.ToUpper(initial)+whole[1:])
	}
	return spellings
}

// findSpelling keeps the first way to spell the answers that the program takes, if it refuses the assignment's own.
func (s *session) findSpelling(answers []autoplay.Answer, test answerTest) error {
	first, err := test(s.player.Afresh(s.a, s.habits))
	if first.refused == nil || err != nil || isHung(first.refused.game) {
		return err
	}
	ways := len(spellingsOf(answers[0], 1))
	for _, answer := range answers {
		ways = min(ways, len(spellingsOf(answer, 1)))
	}
	for way := range ways {
		habits := s.habits
		habits.Spellings = map[autoplay.Answer]string{}
		maps.Copy(habits.Spellings, s.habits.Spellings)
		var due, typed []string
		for i, answer := range answers {
			habits.Spellings[answer] = spellingsOf(answer, i+1)[way]
			due, typed = append(due, `"`+answer.Word+`"`), append(typed, `"`+habits.Spellings[answer]+`"`)
		}
		if slices.Equal(due, typed) || len(slices.Compact(slices.Sorted(slices.Values(typed)))) < len(typed) {
			continue
		}
		next, err := test(s.player.Afresh(s.a, habits))
		if err != nil || next.refused != nil && isHung(next.refused.game) {
			return err
		}
		if next.isTaken {
			s.habits, s.player = habits, s.player.Afresh(s.a, habits)
			s.keepHabit(failure{
				fault: otherSpelling, place: *first.refused,
				what: english.WordSeries(due, "and"), value: english.WordSeries(typed, "and"),
			})
			return nil
		}
	}
	return nil
}

func levelWords(a *game.Assignment) (answers []autoplay.Answer) {
	for _, level := range a.Levels {
		answers = append(answers, autoplay.Answer{Question: game.AskLevel, Word: level.Answer})
	}
	return answers
}

// takesLevels tries each level's word. A word is refused if no round begins, or if the question comes again.
func (s *session) takesLevels(player *autoplay.Player) (attempt, error) {
	for _, level := range s.a.EachLevel() {
		g, err := player.Play(autoplay.AnyTime, func(g *autoplay.Game) error {
			_, err := g.Round(autoplay.Nearest(level, usualRange))
			return err
		})
		if err != nil {
			return attempt{}, err
		}
		if isTaken := g.Problem == nil && !g.AsksAgain(); !isTaken {
			return refusedIn(g, g.Exchanges[len(g.Exchanges)-1]), nil
		}
	}
	return attempt{isTaken: true}, nil
}

func (s *session) findLaterSpellings() error {
	if words := s.a.ReplyWords(); s.a.ComputerGuesses {
		answers := []autoplay.Answer{
			{Question: game.AskReply, Word: words.TooLow}, {Question: game.AskReply, Word: words.TooHigh},
			{Question: game.AskReply, Word: words.Correct},
		}
		if err := s.findSpelling(answers, s.takesReplies); err != nil {
			return err
		}
	}
	if !s.a.Has(game.AskAgain) || s.a.Has(game.FirstMenu) {
		return nil
	}
	yes, no := s.a.Answers()
	if err := s.findSpelling([]autoplay.Answer{{Question: game.AskAgain, Word: yes}}, s.takesChoice(game.PlayRound)); err != nil {
		return err
	}
	return s.findSpelling([]autoplay.Answer{{Question: game.AskAgain, Word: no}}, s.takesChoice(game.Leave))
}

// takesReplies wants the next guess to rise after too low and fall after too high, and the round to end at correct.
func (s *session) takesReplies(player *autoplay.Player) (result attempt, err error) {
	_, err = player.Play(autoplay.AnyTime, func(g *autoplay.Game) error {
		r, err := g.Round(autoplay.Nearest(s.a, usualRange))
		if err != nil || r.Range.Width() < 6 || r.Left() < 3 {
			return err
		}
		for _, reply := range []game.Reply{game.TooLow, game.TooHigh, game.Correct} {
			err = r.AnswerOnce(autoplay.Always(reply))
			if err != nil || !lastGuess(r).WasPossible() {
				result = refusedIn(g, g.Exchanges[len(g.Exchanges)-max(1, len(r.Guesses))])
				return err
			}
		}
		result.isTaken = true
		return nil
	})
	return result, err
}

// takesChoice plays a round, and then answers the offer of another.
func (s *session) takesChoice(choice game.Choice) answerTest {
	return func(player *autoplay.Player) (result attempt, err error) {
		const mostGames = 20 // one secret may spoil a round
		for games, isSpoilt := 0, true; isSpoilt && err == nil && games < mostGames; games++ {
			var g *autoplay.Game
			g, err = player.Play(autoplay.AnyTime, func(g *autoplay.Game) error {
				r, err := g.WholeRound(autoplay.Nearest(s.a, usualRange), nil)
				if err != nil || lastGuess(r).Exchange.State != process.Waiting {
					return err
				}
				result.isTaken, err = g.TryChoice(choice)
				if !result.isTaken {
					result = refusedIn(g, g.Exchanges[len(g.Exchanges)-1])
				}
				return err
			})
			isSpoilt = err == nil && g.Problem != nil && isOfSecret(g.Problem)
		}
		return result, err
	}
}
