package sshapp

import (
	"io"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/guessh/internal/cli/exit"
)

// Every label's values are ours, or an assignment's name. None comes from a client.
type metrics struct {
	registry         *prometheus.Registry
	ended            *prometheus.CounterVec
	refusals         *prometheus.CounterVec
	guesses          prometheus.Counter
	failedHandshakes prometheus.Counter
	panics           prometheus.Counter
}

func newMetrics() metrics {
	registry := prometheus.NewRegistry()
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return promauto.With(registry).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return metrics{
		registry:         registry,
		ended:            counter("guessh_sessions_ended_total", "Commands that have ended.", "rules", "outcome"),
		refusals:         counter("guessh_refusals_total", "Connections and commands turned away.", "reason"),
		guesses:          counter("guessh_guesses_total", "Guesses in games that have ended.").WithLabelValues(),
		failedHandshakes: counter("guessh_failed_handshakes_total", "Connections that never logged in.").WithLabelValues(),
		panics:           counter("guessh_panics_total", "Panics that the server survived.").WithLabelValues(),
	}
}

// describe adds what only a Server knows.
func (m metrics) describe(s *Server) {
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	gauge := func(name, help string, read func() int) {
		options := prometheus.GaugeOpts{Name: name, Help: help}
		promauto.With(m.registry).NewGaugeFunc(options, func() float64 { return float64(read()) })
	}
	gauge("guessh_sessions", "Commands running now.", s.limiter.places.total)
	gauge("guessh_waiting_connections", "Connections with no command running.", s.connections.waiting.Total)
	// A counter that appears only with its first event hides that event from rate().
	for _, reason := range refusals {
		m.refusals.WithLabelValues(string(reason))
	}
	for _, outcome := range exit.Outcomes {
		m.ended.WithLabelValues("", string(outcome))
		for _, file := range s.games.usual.Assignments.All() {
			m.ended.WithLabelValues(file.Name, string(outcome))
		}
	}
}

// MetricsHandler serves Prometheus's /metrics, and /healthz, which fails once
// the server is stopping.
func (s *Server) MetricsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.recorder.metrics.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if s.isStopping() {
			http.Error(w, "stopping", http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
	return mux
}
