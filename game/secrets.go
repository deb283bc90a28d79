package game

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
)

// Secrets deals out one secret for each round.
type Secrets struct {
	source rand.Source
	fixed  []int64
}

// NewSecrets deals the fixed secrets in order, then uniform ones from source. With a nil source they cannot be predicted.
func NewSecrets(source rand.Source, fixed ...int64) *Secrets {
	return &Secrets{source: source, fixed: fixed}
}

// Next returns a secret in span, or a [SecretError] if the next fixed one is
// outside it.
func (s *Secrets) Next(span Span) (int64, error) {
	if len(s.fixed) == 0 {
		return s.draw(span), nil
	}
	secret := s.fixed[0]
	s.fixed = s.fixed[1:]
	if !span.Contains(secret) {
		return 0, SecretError{Secret: secret, Range: span}
	}
	return secret, nil
}

func (s *Secrets) draw(span Span) int64 { return up(span.Min, s.upTo(span.Width())) }

// upTo draws from 0..limit, drawing again when it overshoots: a remainder would
// favour small numbers. It is spelled out, not left to math/rand, because a
// seed must give the same secrets in every release.
func (s *Secrets) upTo(limit uint64) uint64 {
	for {
		if n := s.bits() >> bits.LeadingZeros64(limit); n <= limit {
			return n
		}
	}
}

func (s *Secrets) bits() uint64 {
	if s.source == nil {
		return rand.Uint64()
	}
	return s.source.Uint64()
}

// A SecretError reports a fixed secret that is outside its round's range.
type SecretError struct {
	Secret int64
	Range  Span
}

func (e SecretError) Error() string {
	return fmt.Sprintf("the secret %d is outside the range %d to %d", e.Secret, e.Range.Min, e.Range.Max)
}
