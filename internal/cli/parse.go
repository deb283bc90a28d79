package cli

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/guessh/game"
	"example.com/guessh/internal/usertext"
)

// A Defaulter is a Runner that supplies the values for tags such as default:"${rate}".
type Defaulter interface {
	Defaults() map[string]string
}

func newParser(runner Runner, options ...kong.Option) *kong.Kong {
	if defaulter, ok := runner.(Defaulter); ok {
		options = append(options, kong.Vars(defaulter.Defaults()))
	}
	// Must fails only on a mistake in our own struct tags.
	return kong.Must(runner, append(options,
		kong.NoDefaultHelp(), // its help would print, read the environment and exit
		kong.Writers(io.Discard, io.Discard),
		kong.WithHyphenPrefixedParameters(true), // --min -10
		kong.KindMapper(reflect.Int, kong.MapperFunc(decimal)),
		kong.KindMapper(reflect.Int64, kong.MapperFunc(decimal)),
	)...)
}

func (c Command) parse(s *Session, runner Runner, args []string) (err error) {
	if joiner, ok := runner.(WordJoiner); ok {
		args, err = joiner.JoinWords(s, args)
		if err != nil {
			return err
		}
	}
	environment := variables{lookUp: c.Getenv}
	parser := newParser(runner, kong.Resolvers(kong.ResolverFunc(environment.resolve)))
	_, err = parser.Parse(args)
	if err == nil {
		return nil
	}
	if !strings.HasPrefix(err.Error(), "unknown flag") {
		return errors.New(environment.blame(err.Error()))
	}
	var names []string
	for _, flag := range parser.Model.Flags {
		names = append(names, "--"+flag.Name)
	}
	for _, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		if isOption(name) && !slices.Contains(names, name) {
			return errors.New(usertext.Unknown("option", name, names))
		}
	}
	return err
}

func isOption(arg string) bool {
	return strings.HasPrefix(arg, "-") && strings.Trim(arg, "-0123456789,") != ""
}

// decimal replaces kong's reader of integers, to which 010 is eight.
func decimal(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("number")
	if err != nil {
		return err
	}
	n, err := game.ParseNumber(token.String())
	if err == nil && target.OverflowInt(n) {
		return fmt.Errorf("%d is too far from zero", n)
	}
	target.SetInt(n)
	return err
}
