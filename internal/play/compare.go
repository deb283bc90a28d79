package play

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/skill"
)

func compareCommand() cli.Command {
	return cli.Command{
		Name: "compare", Summary: "See how many guesses halving saves, as the range grows", Interactive: true,
		Examples: []string{"compare", "compare --max 1000000000 --format csv"},
		New:      func() cli.Runner { return &compare{} },
	}
}

type compare struct {
	Max     int64  `default:"1000000" placeholder:"N" help:"The most numbers in a range"`
	Format  string `default:"text" enum:"text,csv" placeholder:"FORMAT" help:"text or csv"`
	NoColor bool   `help:"Draw without colour"`
}

func (c *compare) Validate() error {
	if c.Max < 1 {
		return errors.New("--max must be 1 or more")
	}
	return nil
}

func (c *compare) Run(s *cli.Session) error {
	var sizes []int64
	for tenth := int64(1); tenth <= (c.Max-1)/10; tenth *= 10 {
		sizes = append(sizes, 10*tenth)
	}
	sizes = append(sizes, c.Max)
	if c.Format == "text" {
		s.Console.Print(draw.Comparison(sizes, s.Style(c.NoColor)))
		return nil
	}
	s.Console.Print("strategy,numbers,mean,worst\n")
	for _, strategy := range game.Strategies() {
		for _, size := range sizes {
			cost, worst := skill.CostOf(strategy, uint64(size)), ""
			if cost.Worst > 0 {
				worst = fmt.Sprint(cost.Worst)
			}
			mean := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(cost.Mean, 'f', 6, 64), "0"), ".")
			s.Console.Print(fmt.Sprintf("%v,%d,%s,%s\n", strategy, size, mean, worst))
		}
	}
	return nil
}
