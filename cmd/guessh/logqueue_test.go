package main

import (
	"io"
	"regexp"
	"strconv"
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
	seen.Want(t, "dropped=", 1)
	flush()
	_, _ = io.WriteString(writer, "the end")
	_ = writer.Close()
	text := seen.Want(t, "the end", 1)
	told := strings.Count(text, "msg=end")
	for _, notice := range regexp.MustCompile(`dropped=(\d+)`).FindAllStringSubmatch(text, -1) {
		dropped, _ := strconv.Atoi(notice[1])
		told += dropped
	}
	if told != records {
		t.Errorf("the log accounts for %d of %d records", told, records)
	}
}
