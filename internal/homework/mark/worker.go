package mark

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os/exec"

	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/usertext"
)

// WorkerFlag is the argument with which the binary calls itself to do one Job. Each
// student gets a process, so that whatever a program leaves running is known to be theirs.
const WorkerFlag = "--mark-worker"

// Work is all that a process started with WorkerFlag does.
func Work(ctx context.Context, in io.Reader, out io.Writer) error {
	return BeWorker(ctx, in, out, func(ctx context.Context, job Job) Result { return job.Do(ctx, nil) })
}

// inWorker does the job in a process of its own.
func (j Job) inWorker(ctx context.Context, binary string) Result {
	result, err := CallWorker[Result](ctx, binary, WorkerFlag, j)
	if err != nil {
		return Result{NoScoreReason: "the marking itself failed: " + err.Error(), IsOfMachine: true}
	}
	return result
}

// BeWorker reads a task, does it, and writes the result. It stops early if its input ends.
func BeWorker[Task, Done any](ctx context.Context, in io.Reader, out io.Writer, do func(context.Context, Task) Done) error {
	var task Task
	if err := json.NewDecoder(in).Decode(&task); err != nil {
		return err
	}
	ctx, cancel := UntilEOF(ctx, in)
	defer cancel()
	result := do(ctx, task)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return json.NewEncoder(out).Encode(result)
}

// UntilEOF returns a context that also ends when in does.
func UntilEOF(ctx context.Context, in io.Reader) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		_, _ = io.Copy(io.Discard, in)
		cancel()
	}()
	return ctx, cancel
}

// CallWorker starts a process that calls BeWorker. Its error is safe to show.
func CallWorker[Done, Task any](ctx context.Context, binary, flag string, task Task) (result Done, err error) {
	process.AdoptOrphans()
	worker := exec.CommandContext(ctx, binary, flag)
	worker.SysProcAttr = ownGroup()
	input, err := worker.StdinPipe()
	var output, remarks bytes.Buffer
	worker.Stdout, worker.Stderr, worker.Cancel = &output, &remarks, func() error { return input.Close() }
	if err == nil {
		err = worker.Start()
	}
	if err == nil {
		err = errors.Join(json.NewEncoder(input).Encode(task), worker.Wait())
	}
	if err == nil {
		err = json.Unmarshal(output.Bytes(), &result)
	}
	if err != nil {
		process.EndOrphans() // a worker that was killed could not end its programs
		return result, errors.New(usertext.Escape(usertext.Cut(err.Error()+" "+remarks.String(), 200)))
	}
	return result, nil
}
