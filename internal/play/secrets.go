package play

import (
	"math/rand/v2"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli/exit"
)

type secretOptions struct {
	Secret    numberList `placeholder:"N,..." help:"Use these secrets, one per round, then random ones"`
	Seed      *int64     `placeholder:"N" help:"Draw the same secrets every time"`
	Adversary bool       `help:"Have no secret: each reply keeps the most numbers possible"`
}

// A numberList is read as one word, because kong's own lists take -5 for an option.
type numberList []int64

func (list *numberList) UnmarshalText(text []byte) error {
	for word := range strings.SplitSeq(string(text), ",") {
		n, err := game.ParseNumber(word)
		if err != nil {
			return err
		}
		*list = append(*list, n)
	}
	return nil
}

func (o secretOptions) secrets() *game.Secrets {
	if o.Seed == nil {
		return game.NewSecrets(nil, o.Secret...)
	}
	// Scripts depend on these exact values: the generator and its seeding must not change.
	return game.NewSecrets(rand.NewPCG(uint64(*o.Seed), 0), o.Secret...)
}

// check finds a secret outside span before anything has been printed.
func (o secretOptions) check(span game.Span) error {
	for _, secret := range o.Secret {
		if !span.Contains(secret) {
			return game.SecretError{Secret: secret, Range: span}
		}
	}
	return nil
}

// fits refuses an adversary that has nothing to choose.
func (o secretOptions) fits(a *game.Assignment) error {
	switch {
	case o.Adversary && o.Secret != nil:
		return exit.BadUsage.Errorf("--adversary has no secret, so it cannot go with --secret")
	case o.Adversary && !a.GivesDirection():
		return exit.BadUsage.Errorf("--adversary needs higher and lower, and %s gives no direction", a.Name)
	}
	return nil
}
