package console

// A sequence tracks the escape sequence, if any, that a terminal is sending.
type sequence int

const (
	outside      sequence = iota
	afterEscape           // ESC
	afterBracket          // ESC [
	inParameters          // ESC [ 1 ;
	beforeLast            // ESC O, or the Linux console's ESC [ [
	inString              // ESC ], which runs to BEL or ESC \
)

// swallows reports whether key belongs to an escape sequence. A control key
// never does, so Ctrl-C and Enter always work, and a lone ESC eats nothing.
func (s *sequence) swallows(key byte) bool {
	was := *s
	*s = outside
	switch {
	case key == escape:
		*s = afterEscape
	case was == outside || key < ' ' || key == rubOut:
		return false
	case was == afterEscape:
		return s.begins(key)
	case was == afterBracket && key == '[':
		*s = beforeLast
	case (was == afterBracket || was == inParameters) && key < '@':
		*s = inParameters
	case was == inString:
		*s = inString
	}
	return true
}

func (s *sequence) begins(key byte) bool {
	switch key {
	case '[':
		*s = afterBracket
	case 'O':
		*s = beforeLast
	case ']':
		*s = inString
	}
	return *s != outside || key == '\\'
}
