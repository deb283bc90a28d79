package homework

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"example.com/guessh/internal/checker"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/homework/mark"
	"example.com/guessh/internal/homework/sandbox"
)

func serviceCommand() cli.Command {
	return cli.Command{
		Name:     "checker",
		For:      cli.Hosting,
		Summary:  "Check the programs that students send to serve --checker",
		Examples: []string{"checker --socket /run/guessh-checker/socket"},
		New:      func() cli.Runner { return &service{} },
	}
}

type service struct {
	Socket cli.Path `required:"" placeholder:"PATH" help:"The Unix socket to listen on"`
	Jobs   int      `placeholder:"N" help:"Checks at once; three for each processor, up to 12, unless you say"`
	Queue  int      `default:"100" placeholder:"N" help:"Checks that may wait"`

	binary string
	queue  *queue
}

func (o *service) Validate() error {
	if o.Jobs < 0 || o.Queue < 0 {
		return errors.New("--jobs and --queue cannot be negative")
	}
	return nil
}

func (o *service) Run(s *cli.Session) error {
	if err := sandbox.Available(); err != nil {
		return exit.Fault.Errorf("the checker runs nothing that it cannot confine, and %v", err)
	}
	_, remove, err := mark.NewScratch() // which also clears what a crash has left
	if err != nil {
		return fmt.Errorf("the checker needs to write in %s, or a folder named by TMPDIR: %w", os.TempDir(), err)
	}
	remove()
	o.binary, err = os.Executable()
	if err != nil {
		return err
	}
	ctx, stop := untilSignal()
	defer stop()
	listener, err := listenAt(string(o.Socket))
	if err != nil {
		return fmt.Errorf("--socket: %w", err)
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	o.queue = &queue{running: cmp.Or(o.Jobs, min(3*runtime.NumCPU(), 12)), waiting: o.Queue}
	s.Console.Print(fmt.Sprintf("Checking at %s, %d at a time.\n", o.Socket, o.queue.running))
	_ = s.Console.Flush() // the checker is of use even if nobody reads this

	var checks sync.WaitGroup
	for ctx.Err() == nil {
		conn, err := listener.Accept()
		if err == nil {
			checks.Go(func() { o.serve(ctx, conn) })
		} else if ctx.Err() == nil {
			return err
		}
	}
	checks.Wait()
	return nil
}

// listenAt replaces the socket of a checker that was killed. The socket's folder decides who may connect.
func listenAt(path string) (net.Listener, error) {
	if conn, err := net.Dial("unix", path); err == nil {
		_ = conn.Close()
		return nil, fmt.Errorf("something is listening at %s already", path)
	}
	if info, err := os.Lstat(path); err == nil && info.Mode().Type() == fs.ModeSocket {
		_ = os.Remove(path) // if that fails, so does Listen
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	return listener, os.Chmod(path, 0o666)
}

func (o *service) serve(ctx context.Context, conn net.Conn) {
	const patience = 10 * time.Second
	defer func() { _ = conn.Close() }()
	tell := func(answer checker.Answer) {
		answer.Version = checker.Version
		_ = conn.SetWriteDeadline(time.Now().Add(patience))
		_ = json.NewEncoder(conn).Encode(answer) // if the server has gone, the read below ends the check
	}
	ticket := o.queue.join()
	if ticket == nil {
		tell(checker.Answer{
			Error: exit.Error{Outcome: exit.Busy, Message: "too many checks are waiting; try again in a few minutes"},
		})
		return
	}
	defer o.queue.leave(ticket)

	var request checker.Request
	_ = conn.SetReadDeadline(time.Now().Add(patience))
	if json.NewDecoder(io.LimitReader(conn, 2*checker.MaxProgram)).Decode(&request) != nil {
		return
	}
	_ = conn.SetReadDeadline(time.Time{})
	ctx, cancel := mark.UntilEOF(ctx, conn)
	defer cancel()
	if o.queue.await(ctx, ticket, func(place int) { tell(checker.Answer{Place: place}) }) != nil {
		return
	}
	answer, err := mark.CallWorker[checker.Answer](ctx, o.binary, requestWorkerFlag, request)
	if err == nil {
		tell(answer)
	} else if ctx.Err() == nil {
		mark.RemoveAbandonedScratch()
		_, _ = fmt.Fprintf(os.Stderr, "guessh: a check failed: %v\n", err)
	}
}
