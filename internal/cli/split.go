package cli

import (
	"regexp"
	"strings"
	"unicode"

	"example.com/guessh/internal/cli/exit"
)

const maxCommand = 1024

var (
	closingQuotes = map[rune]string{'\'': "'", '"': `"`, '“': `”"`, '„': `“”`, '‘': "’"}
	phonesDash    = regexp.MustCompile(`^[—–]([a-z])`)
)

// Split cuts the command that an SSH client sent into words. Quotes and
// backslashes work as in a shell, except that a quote in the middle of a word
// is just a letter: the player's own shell has already taken away the quotes
// that protected O'Brien. And a backslash before a letter, a digit or a dot stays, as in Windows' .\guess.py.
// A phone's curly quotes work too, and so does the dash that it makes of two hyphens.
func Split(line string) ([]string, error) {
	if len(line) > maxCommand {
		return nil, exit.BadUsage.Errorf("the command is longer than %d bytes", maxCommand)
	}
	var words []string
	for {
		line = strings.TrimLeftFunc(line, unicode.IsSpace)
		if line == "" {
			return words, nil
		}
		word, rest, err := cutWord(phonesDash.ReplaceAllString(line, "--$1"))
		if err != nil {
			return nil, err
		}
		words, line = append(words, word), rest
	}
}

func cutWord(line string) (word, rest string, err error) {
	var letters strings.Builder
	var quote rune
	escaped, quoteMayOpen := false, true
	for i, r := range line {
		switch {
		case escaped:
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '_' {
				letters.WriteRune('\\')
			}
			letters.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'':
			escaped = true
		case strings.ContainsRune(closingQuotes[quote], r):
			quote, quoteMayOpen = 0, true
		case quote == 0 && quoteMayOpen && closingQuotes[r] != "":
			quote = r
		case quote == 0 && unicode.IsSpace(r):
			return letters.String(), line[i:], nil
		default:
			letters.WriteRune(r)
			quoteMayOpen = r == '='
		}
	}
	if quote != 0 {
		return "", "", exit.BadUsage.Errorf("the command has a %c quote that is never closed", quote)
	}
	if escaped {
		return "", "", exit.BadUsage.Errorf("the command ends in a lone backslash")
	}
	return letters.String(), "", nil
}
