package console

// A Key is a byte that was typed, or one of the named keys.
type Key int

// The keys that a terminal sends as escape sequences, and that mean something to us.
const (
	noKey Key = iota + 256
	Up
	Down
	Right
	Left
	PageUp
	PageDown
)

// CtrlC is what a terminal sends to interrupt.
const CtrlC = 0x03

// A keyDecoder follows the escape sequence, if any, that a terminal is sending.
type keyDecoder struct {
	state     decoderState
	parameter int // a sequence's first number; larger ones are all alike
	more      bool
}

type decoderState byte

const (
	outside      decoderState = iota
	afterEscape               // ESC
	afterBracket              // ESC [
	inParameters              // ESC [ 1 ;
	afterO                    // ESC O
	beforeLast                // the Linux console's ESC [ [
	inString                  // ESC ], which runs to BEL or ESC \
)

// decode returns the key that b completes, or noKey. A control key is never part
// of a sequence, so Ctrl-C and Enter always work, and a lone ESC eats nothing.
func (d *keyDecoder) decode(b byte) Key {
	was := d.state
	d.state = outside
	switch {
	case b == escape:
		*d = keyDecoder{state: afterEscape}
	case was == outside || b < ' ' || b == rubOut:
		return Key(b)
	case was == afterEscape:
		return d.begin(b)
	case was == inString:
		d.state = inString
	case was == afterBracket && b == '[':
		d.state = beforeLast
	case was == afterO && b >= '0' && b <= '9': // Shift or Ctrl is held
		d.state = afterO
	case was == afterO:
		return keypadKey(b)
	case was != beforeLast && b < '@':
		d.state, d.more = inParameters, d.more || b < '0' || b > '9'
		if !d.more {
			d.parameter = min(10*d.parameter+int(b-'0'), 100)
		}
	case was != beforeLast:
		return cursorKey(b, d.parameter)
	}
	return noKey
}

func (d *keyDecoder) begin(b byte) Key {
	switch b {
	case '[':
		d.state = afterBracket
	case 'O':
		d.state = afterO
	case ']':
		d.state = inString
	case '\\':
	default:
		return Key(b)
	}
	return noKey
}

// keypadKey reads the keypad in application mode, which sends each character plus 64.
func keypadKey(b byte) Key {
	switch {
	case b == 'M' || b >= 'j' && b <= 'y': // Enter, and * + , - . / 0 to 9
		return Key(b - 64)
	case b == 'X':
		return '='
	default:
		return cursorKey(b, 0)
	}
}

func cursorKey(final byte, parameter int) Key {
	switch {
	case final >= 'A' && final <= 'D':
		return Up + Key(final-'A')
	case final == '~' && parameter == 5:
		return PageUp
	case final == '~' && parameter == 6:
		return PageDown
	default:
		return noKey
	}
}
