package main

import (
	"context"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/log"
)

type (
	logLevel  string
	logFormat string
)

func newLog(out io.Writer, format logFormat, level logLevel) *slog.Logger {
	options := log.Options{ReportTimestamp: true, TimeFormat: time.RFC3339}
	options.Level, _ = log.ParseLevel(string(level)) // the flag allows only good ones
	// Shown a terminal, log would ask for its colours and wait ten seconds under expect.
	logger := log.NewWithOptions(struct{ io.Writer }{out}, options)
	switch format {
	case "json":
		logger.SetFormatter(log.JSONFormatter)
	case "logfmt":
		logger.SetFormatter(log.LogfmtFormatter)
	default:
		return slog.New(fieldsInMessage{logger})
	}
	return slog.New(logger)
}

// fieldsInMessage writes a record's fields itself. The text formatter would run
// each key and value through a layout engine, at a tenth of a whole game's cost.
type fieldsInMessage struct{ slog.Handler }

func (h fieldsInMessage) Handle(ctx context.Context, record slog.Record) error {
	line := []byte(record.Message)
	for field := range record.Attrs {
		line = append(append(append(line, ' '), field.Key...), '=')
		if value := field.Value.String(); value == "" || strings.ContainsFunc(value, needsQuotes) {
			line = strconv.AppendQuote(line, value)
		} else {
			line = append(line, value...)
		}
	}
	return h.Handler.Handle(ctx, slog.NewRecord(record.Time, record.Level, string(line), 0))
}

func needsQuotes(r rune) bool { return strings.ContainsRune(` "=\`, r) || !strconv.IsPrint(r) }
