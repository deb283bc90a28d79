package check

import "time"

// A process is one run of the program. Each system that has one provides start.
type process interface {
	// send never waits. A program that does not read shows up as one that does not answer.
	send(text string)
	// read waits up to limit for news. stdout has everything that was printed before stderr.
	read(limit time.Duration) (stdout, stderr string, exited bool)
	// ending describes how a program that has exited did so.
	ending() (description string, clean bool)
	closedInput() bool
	leftChildren() bool
	// stop ends the program's whole process group.
	stop()
}
