package assignment

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"example.com/guessh/game"
	"example.com/guessh/internal/usertext"
)

// A document is a TOML file that knows the line of each key, so that every message can name one.
type document struct {
	path, source string
	root         table
	lines        map[string]int // by dotted key

	err      error // the first mistake
	warnings []string
}

// A table holds values of whatever types the teacher wrote, which are yet to be checked.
type table struct {
	prefix string
	values map[string]any
}

func readDocument(path, source string) (*document, error) {
	d := &document{path: path, source: source, lines: map[string]int{}}
	for i, line := range strings.Split(source, "\n") {
		if at := strings.IndexFunc(line, isControl); at >= 0 {
			return nil, fmt.Errorf("%s:%d: there is a control code, %U, which could disturb a terminal; delete it", path, i+1, []rune(line[at:])[0])
		}
	}
	d.findLines()
	if err := toml.Unmarshal([]byte(source), &d.root.values); err != nil {
		return nil, d.syntaxError(err)
	}
	return d, nil
}

// isControl spares the direction marks that Arabic and Hebrew need, which act on no other text.
func isControl(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || '\u2028' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

func (d *document) findLines() {
	var parser unstable.Parser
	parser.Reset([]byte(d.source))
	repeats := map[string]int{}
	for prefix := ""; parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			d.noteKey(node, prefix)
		} else if node.Kind == unstable.Table || node.Kind == unstable.ArrayTable {
			prefix = d.noteKey(node, "")
			if node.Kind == unstable.ArrayTable { // level.1., level.2. and so on
				repeats[prefix]++
				prefix += fmt.Sprint(repeats[prefix], ".")
				d.lines[strings.TrimSuffix(prefix, ".")] = d.lineOf(node.Child())
			}
		}
	}
}

func (d *document) noteKey(node *unstable.Node, prefix string) string {
	for parts := node.Key(); parts.Next(); {
		key := prefix + string(parts.Node().Data)
		if d.lines[key] == 0 {
			d.lines[key] = d.lineOf(parts.Node())
		}
		prefix = key + "."
	}
	return prefix
}

func (d *document) lineOf(key *unstable.Node) int {
	return 1 + strings.Count(d.source[:key.Raw.Offset], "\n")
}

func (d *document) syntaxError(err error) error {
	number, cause := 1, strings.TrimPrefix(err.Error(), "toml: ")
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		number, _ = located.Position()
	}
	lines := strings.Split(d.source, "\n")
	mend := `write key = "text" or key = 5, with \n for a line's end and \" for a quote inside text`
	switch line := lines[min(max(number, 1), len(lines))-1]; {
	case strings.Contains(cause, "already"):
		mend = "keep only one"
	case strings.ContainsAny(line, "“”„«»‘’＂") && strings.Count(line, `"`) < 2:
		cause, mend = "these are a word processor's curly quotes", `type straight ones, ", in a plain text editor`
	case strings.ContainsAny(line, "\u00a0\u202f\u3000\u200b\ufeff"):
		cause, mend = "the line has an invisible or no-break space, as text from a web page may", "type the line again in a plain text editor"
	case strings.Contains(cause, "escape"):
		mend = `write \\ for a backslash`
	}
	return fmt.Errorf("%s:%d: %s; %s", d.path, number, usertext.Escape(usertext.Cut(cause, 160)), mend)
}

// at begins a message about a key. One that is missing gets its table's line.
func (d *document) at(key string) string {
	for d.lines[key] == 0 && key != "" {
		key = key[:max(0, strings.LastIndex(key, "."))]
	}
	return fmt.Sprintf("%s:%d: ", d.path, max(1, d.lines[key]))
}

func (d *document) fail(key, format string, args ...any) {
	if d.err == nil {
		d.err = errors.New(d.at(key) + fmt.Sprintf(format, args...))
	}
}

func (d *document) warn(key, format string, args ...any) {
	d.warnings = append(d.warnings, d.at(key)+fmt.Sprintf(format, args...))
}

// keys lists a table's keys in the order of the file.
func (d *document) keys(t table) []string {
	return slices.SortedFunc(maps.Keys(t.values), func(a, b string) int {
		return cmp.Or(d.lines[t.prefix+a]-d.lines[t.prefix+b], strings.Compare(a, b))
	})
}

// get returns a key's value, if it has one. A value of another type is a mistake.
func get[T any](d *document, t table, key, mustBe string) (value T, given bool) {
	raw, given := t.values[key]
	value, fits := raw.(T)
	if given && !fits {
		d.fail(t.prefix+key, "%s must be %s", key, mustBe)
	}
	return value, fits
}

func (d *document) table(parent table, key string) table {
	values, _ := get[map[string]any](d, parent, key, "a heading, written ["+parent.prefix+key+"]")
	return table{prefix: parent.prefix + key + ".", values: values}
}

func (d *document) text(t table, key string) (string, bool) {
	text, given := get[string](d, t, key, `text in quotes, as in `+key+` = "..."`)
	if at := strings.IndexFunc(text, isControl); at >= 0 {
		d.fail(t.prefix+key, `%s has a control code, %U, which could disturb a terminal; only \n and \t are allowed`, key, []rune(text[at:])[0])
	}
	return text, given
}

func (d *document) number(t table, key string, allowed game.Span) (int64, bool) {
	n, given := get[int64](d, t, key, "a whole number with no quotes, as in "+key+" = 10")
	if given && !allowed.Contains(n) {
		d.fail(t.prefix+key, "%s must be from %d to %d, or left out", key, allowed.Min, allowed.Max)
	}
	return n, given
}
