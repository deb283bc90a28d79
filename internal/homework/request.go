package homework

import (
	"context"
	"regexp"
	"time"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/checker"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/homework/submission"
)

// requestWorkerFlag is the argument with which the checker calls itself for one request. That process
// has the only copy on disk, and removes it when its input ends, so even a killed checker leaves nothing.
const requestWorkerFlag = "--check-worker"

// answerRequest is check --source --sandbox, for a program that came over SSH.
func answerRequest(ctx context.Context, request checker.Request) checker.Answer {
	file, err := assignment.Stored(request.Rules, request.Source)
	if err != nil {
		return checker.Answer{Error: exit.Error{
			Outcome: exit.Busy, Message: "the checker cannot read this assignment; tell your teacher that it may need upgrading",
		}}
	}
	options := checkOptions{
		Program: []string{request.FileName}, Source: true, Sandbox: true, Timeout: timeoutOption{5 * time.Second},
		sent: submission.FromFiles(map[string]string{request.FileName: string(request.Program)}),
	}
	report := options.report(ctx, options.job(file), nil)
	answer := checker.Answer{Report: withoutFolders(report.Text())}
	switch {
	case report.Error != "":
		answer.Error = exit.Error{Outcome: exit.BadUsage, Message: withoutFolders(report.Error)}
	case report.Passed:
		answer.Outcome = exit.CheckPassed
	default:
		answer.Outcome = exit.CheckFailed
	}
	return answer
}

var folders = regexp.MustCompile(`(^|[\s"'(=·‘]|\.\.\.[\w.-]*)(/[\w.+@-]+)+/`)

// withoutFolders leaves only the last name of each path, as in a compiler's message or a traceback.
func withoutFolders(text string) string { return folders.ReplaceAllString(text, "$1") }
