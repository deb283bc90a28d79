package mark

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os/exec"

	"example.com/guessh/internal/usertext"
)

// WorkerFlag is the argument with which the binary calls itself to do one Job. Each
// student gets a process, so that whatever a program leaves running is known to be theirs.
const WorkerFlag = "--mark-worker"

// Work reads a Job, and writes its Result. It stops early if its input ends.
func Work(ctx context.Context, in io.Reader, out io.Writer) error {
	var job Job
	if err := json.NewDecoder(in).Decode(&job); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, in)
		cancel()
	}()
	result := job.Do(ctx, nil)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return json.NewEncoder(out).Encode(result)
}

// inWorker is Do, in a process of its own.
func (j Job) inWorker(ctx context.Context, binary string) (result Result) {
	worker := exec.CommandContext(ctx, binary, WorkerFlag)
	worker.SysProcAttr = ownGroup()
	input, err := worker.StdinPipe()
	var output, remarks bytes.Buffer
	worker.Stdout, worker.Stderr, worker.Cancel = &output, &remarks, func() error { return input.Close() }
	if err == nil {
		err = worker.Start()
	}
	if err == nil {
		err = errors.Join(json.NewEncoder(input).Encode(j), worker.Wait())
	}
	if err == nil {
		err = json.Unmarshal(output.Bytes(), &result)
	}
	if err != nil {
		cause := usertext.Escape(usertext.Cut(err.Error()+" "+remarks.String(), 200))
		return Result{NoScoreReason: "the marking itself failed: " + cause}
	}
	return result
}
