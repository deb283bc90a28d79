package draft

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/usertext"
)

// A moment is a kind of response.
type moment int

const (
	opening moment = iota
	afterYes
	tooLow
	tooHigh
	won
	wonAtOnce
	lost
	afterNo
	afterNeither // an answer to "again" that is neither yes nor no
	wordFirst    // a word for a round's first guess
	wordLater
	outsideFirst
	outsideLater
	wordInSetUp // a word for the first question
	impossibleSetting
	wordForSetting // at a question that has impossible answers
)

// observations is what the program printed at each kind of moment.
type observations struct {
	// a has the settings that have been found, and its lines, which start out empty.
	a       *game.Assignment
	samples map[moment][]sample
	// after has the responses to the name and to each set-up question.
	after   map[game.Line][]sample
	secrets map[int64]bool
	notes   []string
}

func (o *observations) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(o.notes, note) {
		o.notes = append(o.notes, note)
	}
}

func (o *observations) hasNoteOn(start string) bool {
	return slices.ContainsFunc(o.notes, func(note string) bool { return strings.HasPrefix(note, start) })
}

func (o *observations) isUsualReply(words string) bool {
	replies := slices.Concat(o.samples[tooLow], o.samples[tooHigh])
	return slices.ContainsFunc(replies, func(reply sample) bool { return reply.words == words })
}

// An explorer plays the games.
type explorer struct {
	observations
	config   Config
	player   *autoplay.Player
	random   *rand.Rand
	lastGame *autoplay.Game // the latest of findLimit's, to show if it fails
}

// exploringTime, of the program's own, bounds each search for something rare.
const exploringTime = 40 * time.Second

func explore(config Config) (*observations, error) {
	a := &game.Assignment{Range: config.Range, Yes: config.Yes, No: config.No, Text: game.Text{}}
	for _, question := range config.Questions {
		a.Text[question] = ""
		if question != game.AskName {
			a.Order = append(a.Order, question)
		}
	}
	x := &explorer{
		observations: observations{
			a: a, samples: map[moment][]sample{}, after: map[game.Line][]sample{},
			secrets: map[int64]bool{},
		},
		config: config, player: autoplay.New(a, config.Machine, config.Timeout), random: rand.New(rand.NewPCG(1, 2)),
	}
	for _, step := range []struct {
		name string
		run  func() error
	}{
		{"looking for the first guess", x.findGuessing},
		{"looking for a limit on tries", x.findLimit},
		{"playing", x.playFirstGames},
		{"playing", x.playManyGames},
		{"playing", x.refuseOtherRange},
		{"looking for close guesses", x.findClose},
		{"winning at once", x.winAtOnce},
		{"trying bad answers", x.tryBadAnswers},
		{"trying impossible settings", x.tryImpossibleSettings},
		{"repeating a guess", x.tryRepeatedGuess},
	} {
		config.Progress(step.name)
		if err := step.run(); err != nil {
			return nil, err
		}
	}
	return &x.observations, nil
}

// play plays one game that must go well, and keeps what it printed.
func (x *explorer) play(when autoplay.When, script autoplay.Script) error {
	g, err := x.player.Play(when, x.underAnyName(script))
	if err == nil && g.Problem != nil {
		return x.cannotPlay(g)
	} else if err == nil {
		x.keep(g)
	}
	return err
}

// underAnyName gives one of two names, so that the name's place in a line shows.
func (x *explorer) underAnyName(script autoplay.Script) autoplay.Script {
	return func(g *autoplay.Game) error {
		if x.random.IntN(2) == 0 {
			g.Name = autoplay.OtherName
		}
		return script(g)
	}
}

func (x *explorer) playRound(
	when autoplay.When, setUp game.Settings, script func(*autoplay.Round) error,
) (r *autoplay.Round, err error) {
	err = x.play(when, func(g *autoplay.Game) (err error) {
		r, err = g.WholeRound(setUp, script)
		return err
	})
	return r, err
}

func (x *explorer) cannotPlay(g *autoplay.Game) error {
	e, why := g.Problem.Exchange, "its replies could not be read as too low, too high and right"
	switch {
	case g.Problem.Kind == autoplay.Contradiction, g.Problem.Kind == autoplay.StraySecret:
		why = "taken as too low and too high, its replies fit no secret in the range"
	case e.State == process.Exited:
		why = "it " + e.Exit.String() + " before the game seemed over"
	case e.State != process.Waiting:
		why = "it hangs, or floods its output"
	}
	return x.giveUp(why, g)
}

// giveUp shows how a game began, so that the teacher can see what kind of program this is.
func (x *explorer) giveUp(why string, g *autoplay.Game) error {
	const mostShown = 5
	advice := "This is what was seen:\n"
	for i, e := range g.Exchanges[:min(len(g.Exchanges), mostShown)] {
		if i > 0 {
			advice += fmt.Sprintf("  typed    %s\n", e.Typed)
		}
		advice += fmt.Sprintf("  printed  %q\n", usertext.Cut(cmp.Or(e.Text, e.Stderr), 120))
	}
	if !x.a.Has(game.AskName) {
		advice += "If its first question is the player's name, add --ask name.\n"
	}
	return CannotPlay{Why: why, Advice: advice + otherKinds}
}

const tooFewGuesses = "it was not seen to answer three guesses in a row"

const otherKinds = `A draft needs three tries or more, and replies that say too low or too high.
For any other game, start from an example, and put in your program's words:
  The player picks a level:    guessh assignment example levels > mine.toml
  The computer guesses:        guessh assignment example finder > mine.toml
  One guess, or no direction:  guessh assignment example once > mine.toml
No file can describe other hints, such as warmer and colder.`

// randomSetUp gives every number a chance to differ from every other, so that each placeholder can be told apart.
func (x *explorer) randomSetUp() game.Settings {
	smallest := 2 + x.random.Int64N(30)
	setUp := autoplay.Nearest(x.a, game.Span{Min: smallest, Max: smallest + 8<<x.random.IntN(5) + x.random.Int64N(9)})
	if x.a.Has(game.AskTries) {
		setUp.Tries = 9 + x.random.IntN(9)
	}
	return setUp
}

// keep sorts a game's responses by what they answered.
func (x *explorer) keep(g *autoplay.Game) {
	yes, no := x.a.Answers()
	for i, e := range g.Exchanges {
		if len(e.Expected) == 0 || i > 0 && len(g.Exchanges[i-1].Expected) == 0 {
			continue
		}
		s := sample{text: e.Text, values: e.Expected[len(e.Expected)-1].Values, words: e.Words()}
		if i == 0 {
			x.add(opening, s)
			continue
		}
		before := g.Exchanges[i-1].Expected
		question := before[len(before)-1].Line
		if question == game.AskName || question.About() != "" {
			x.after[question] = append(x.after[question], s)
		} else if question == game.AskAgain && e.Typed == yes {
			x.add(afterYes, s)
		} else if question == game.AskAgain && e.Typed == no {
			x.keepEnding(afterNo, s, e.Expected[0].Secret)
		}
	}
	for _, r := range g.Rounds {
		x.keepReplies(r)
	}
}

func (x *explorer) add(when moment, s sample) { x.samples[when] = append(x.samples[when], s) }

func (x *explorer) keepEnding(when moment, s sample, secret game.Span) {
	if secret.Width() == 0 {
		s.values.Secret = secret.Min
		x.add(when, s)
	}
}

func (x *explorer) keepReplies(r *autoplay.Round) {
	secret, known := r.Secret()
	if known {
		x.secrets[secret] = true
	}
	for i, guess := range r.Guesses {
		if len(guess.Exchange.Expected) == 0 {
			continue
		}
		s := sample{text: guess.Reply, values: guess.Exchange.Expected[0].Values, words: guess.Words()}
		if known {
			s.distance = game.Span{Min: secret, Max: guess.Number}.Width()
		}
		switch isLast := i == len(r.Guesses)-1; {
		case isLast && r.Won() && i == 0:
			x.add(wonAtOnce, s)
		case isLast && r.Won():
			x.add(won, s)
		case isLast && r.Lost() && !r.Possible().Contains(guess.Number):
			s.isAbove, s.secrets = guess.Number > r.Possible().Max, r.Possible()
			s.values.Secret = s.secrets.Min
			x.add(lost, s)
		case !guess.EndedRound && guess.Side == autoplay.Below:
			x.add(tooLow, s)
		case !guess.EndedRound && guess.Side == autoplay.Above:
			x.add(tooHigh, s)
		}
	}
}
