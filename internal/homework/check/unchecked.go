package check

import "regexp"

// An obstacle is a kind of reason for which work could not be checked.
type obstacle struct {
	reason *regexp.Regexp
	// kind has none of the student's text, so a lab may store it.
	kind, remedy string
}

var obstacles = []obstacle{
	{
		regexp.MustCompile(`^even a tiny|^it could not be confined|not installed here|^the build|^the marking itself`),
		"this machine cannot run it", "That is no fault of your program. Tell your teacher.",
	},
	{
		regexp.MustCompile(`^it needs a newer`),
		"it needs a newer compiler", "That is no fault of your program. Tell your teacher, or write that line in an older way.",
	},
	{
		regexp.MustCompile(`^it (needs something|imports|uses)`), "it needs a missing library or file",
		"If that is a file of your own, send a zip with all your files. If it is a library, do without it.",
	},
	{regexp.MustCompile(`^it reads the keyboard`), "it reads the keyboard directly", "Read standard input instead."},
	{regexp.MustCompile(`^it fills`), "it fills the disk", "Take out whatever writes files."},
	{regexp.MustCompile(`^several of its|main programs`), "it has several programs", "Send only the one that is to be marked."},
	{regexp.MustCompile(`(?i)zip|unpack|damaged`), "its file is damaged", "Make the file again, or send the source by itself."},
	{regexp.MustCompile(`source|language`), "it has no source file", "Send the file that you typed the program into."},
	{regexp.MustCompile(``), "it could not be started", "Put that right and try again, or ask your teacher."},
}

func (r *Report) obstacle() (found obstacle) {
	for _, found = range obstacles {
		if found.reason.MatchString(r.Error) {
			break
		}
	}
	return found
}

// WhyUnchecked is the kind of the report's Error, in words that have nothing of the program's.
func (r *Report) WhyUnchecked() string { return "Not checked: " + r.obstacle().kind + "." }
