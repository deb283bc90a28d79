package command

import (
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/guessh/internal/safetext"
)

func newParser(runner Runner) *kong.Kong {
	// Must fails only on a mistake in our own struct tags.
	return kong.Must(runner,
		kong.NoDefaultHelp(), // its help would print, read the environment and exit
		kong.Writers(io.Discard, io.Discard),
		kong.WithHyphenPrefixedParameters(true), // --min -10
		kong.KindMapper(reflect.Int, kong.MapperFunc(decimal)),
		kong.KindMapper(reflect.Int64, kong.MapperFunc(decimal)),
	)
}

func parse(runner Runner, args []string) error {
	if regrouper, ok := runner.(Regrouper); ok {
		args = regrouper.Regroup(args)
	}
	parser := newParser(runner)
	_, err := parser.Parse(args)
	if err == nil {
		return nil
	}
	if !strings.HasPrefix(err.Error(), "unknown flag") {
		return errors.New(strings.NewReplacer("[<rules>]: ", "", "<rules>: ", "").Replace(err.Error())) // our own message names it
	}
	var names []string
	for _, flag := range parser.Model.Flags {
		names = append(names, "--"+flag.Name)
	}
	for _, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		if isOption(name) && !slices.Contains(names, name) {
			return errors.New(unknown("option", name, names))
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
	n, err := parseDecimal(token.String(), target.Type().Bits())
	target.SetInt(n)
	return err
}

func parseDecimal(text string, bits int) (int64, error) {
	n, err := strconv.ParseInt(strings.Replace(text, "−", "-", 1), 10, bits)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%q is too far from zero", safetext.Cut(text, 24))
	case err != nil:
		return 0, fmt.Errorf("%q is not a whole number", safetext.Cut(text, 24))
	}
	return n, nil
}

// unknown names a word that is not one of names, and suggests the nearest.
func unknown(kind, word string, names []string) string {
	word = safetext.Cut(word, 32)
	message := fmt.Sprintf("unknown %s %q", kind, word)
	nearest, fewest := "", math.MaxInt
	for _, name := range names {
		if edits := editDistance(strings.ToLower(word), name); edits < fewest {
			nearest, fewest = name, edits
		}
	}
	if nearest == "" {
		return message
	}
	return fmt.Sprintf("%s; the nearest is %q", message, nearest)
}

// editDistance counts the letters to drop from a and add from b to turn one into the other.
func editDistance(a, b string) int {
	shared := make([]int, len(b)+1) // longest common subsequence with each prefix of b
	for i := range len(a) {
		diagonal := 0
		for j := range len(b) {
			above := shared[j+1]
			if a[i] == b[j] {
				shared[j+1] = diagonal + 1
			} else {
				shared[j+1] = max(above, shared[j])
			}
			diagonal = above
		}
	}
	return len(a) + len(b) - 2*shared[len(b)]
}
