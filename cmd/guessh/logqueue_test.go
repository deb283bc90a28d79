package main

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"example.com/guessh/internal/sshtest"
)

func TestDroppedRecordsAreCountedAndSaidLater(t *testing.T) {
	reader, writer := io.Pipe()
	log, flush := newQueuedLog(writer, "logfmt", "info")
	const records = 3000
	for range records {
		log.Info("end", "text", strings.Repeat("x", 1000))
	}
	var seen sshtest.Buffer
	go func() { _, _ = io.Copy(&seen, reader) }()
	text := seen.Want(t, "dropped=", 1)
	flush()
	_ = writer.Close()
	if want := fmt.Sprintf("dropped=%d\n", records-strings.Count(text, "msg=end")); !strings.HasSuffix(text, want) {
		t.Errorf("the log ends in %q, want %q", text[len(text)-40:], want)
	}
}
