package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/guessh/internal/homework/process"
)

// A lab stores a program's advice, and must store nothing that the program printed.
// So a crash's kind comes from this list, and its line is read as a number.
var crashKinds = []string{
	"NameError", "UnboundLocalError", "TypeError", "ValueError", "AttributeError", "IndexError", "KeyError", "ZeroDivisionError",
	"RecursionError", "EOFError", "ImportError", "ModuleNotFoundError", "FileNotFoundError", "AssertionError", "RuntimeError",
	"SyntaxError", "IndentationError", "TabError", "ReferenceError", "RangeError", "InputMismatchException",
	"NoSuchElementException", "NumberFormatException", "NullPointerException", "ArithmeticException", "IllegalArgumentException",
	"IllegalStateException", "IllegalFormatConversionException", "ArrayIndexOutOfBoundsException",
	"StringIndexOutOfBoundsException", "StackOverflowError", "invalid_argument", "out_of_range", "ParseIntError", "panic",
}

var (
	word = regexp.MustCompile(`\w+`)
	// Python lists a crash's calls with the latest last. Other languages list it first.
	pythonFrame  = regexp.MustCompile(`(?m)^\s*File "([^"]*)", line (\d{1,6})`)
	otherFrame   = regexp.MustCompile(`(\S*\.(?:java|[cm]?js|go|rs|c|cc|cpp|py))(?::|, line )(\d{1,6})`)
	libraryFrame = regexp.MustCompile(`^<|/lib/|/library/|/usr/|/src/(runtime|math)/|java\.base|node_modules`)
)

// crashAdvice gives what is known of the kind and the line, as in "Your program crashes: NameError, line 12."
func crashAdvice(output process.Output) string {
	if details := errorDetails(output.Stderr); details != "" {
		return "Your program crashes: " + details + "."
	}
	if output.Exit.Signal != "" { // in the system's words
		return "Your program crashes: " + output.Exit.Signal + "."
	}
	return "Your program ends with an error before the game is over."
}

// errorKind is the last of crashKinds that a message names, or "".
func errorKind(message string) string {
	for _, name := range slices.Backward(word.FindAllString(strings.ReplaceAll(message, "panicked", "panic"), -1)) {
		if slices.Contains(crashKinds, name) {
			return name
		}
	}
	return ""
}

// mayBeFromLoad is false of the errors that no shortage of memory or processes can cause.
func mayBeFromLoad(message string) bool {
	return slices.Contains([]string{"", "panic", "RuntimeError", "ImportError"}, errorKind(message))
}

// errorDetails is the kind and the line that a message names, as far as it does.
func errorDetails(message string) string {
	var details []string
	if kind := errorKind(message); kind != "" {
		details = append(details, kind)
	}
	frames := pythonFrame.FindAllStringSubmatch(message, -1)
	slices.Reverse(frames)
	for _, frame := range append(frames, otherFrame.FindAllStringSubmatch(message, -1)...) {
		if line, err := strconv.Atoi(frame[2]); err == nil && !libraryFrame.MatchString(frame[1]) {
			details = append(details, "line "+strconv.Itoa(line))
			break
		}
	}
	return strings.Join(details, ", ")
}
