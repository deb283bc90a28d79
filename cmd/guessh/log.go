package main

import (
	"io"
	"log/slog"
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
	switch format {
	case "json":
		options.Formatter = log.JSONFormatter
	case "logfmt":
		options.Formatter = log.LogfmtFormatter
	}
	// Shown a terminal, log would ask for its colours and wait ten seconds under expect.
	plain := struct{ io.Writer }{out}
	return slog.New(log.NewWithOptions(plain, options))
}
