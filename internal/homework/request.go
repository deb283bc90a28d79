package homework

import (
	"context"
	"time"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/checker"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/mark"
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
	job := mark.Job{
		Assignment: file.Assignment, Marking: file.Marking, Timeout: 5 * time.Second, Parallel: gamesAtOnce(),
		Program: request.FileName, Sandbox: true, Private: teachersPaths(),
	}
	report := job.Check(ctx, func(job *mark.Job, planner *build.Planner) error {
		_, err := job.Prepare(submission.FromFiles(map[string]string{request.FileName: string(request.Program)}), planner)
		return err
	}, nil)
	answer := checker.Answer{Report: report.Text()}
	if report.Error != "" {
		answer.Error = exit.Error{Outcome: exit.BadUsage, Message: report.Error}
		answer.Result = &checker.Result{IsUnchecked: true, MendFirst: report.WhyNoScore()}
		return answer
	}
	answer.Result = &checker.Result{Score: report.Score, OutOf: report.MaxScore, MendFirst: report.MendFirst}
	for _, failed := range report.With(check.Failed) {
		answer.Result.Failed = append(answer.Result.Failed, string(failed.Name))
	}
	answer.Outcome = exit.CheckFailed
	if report.Passed {
		answer.Outcome = exit.CheckPassed
	}
	return answer
}
