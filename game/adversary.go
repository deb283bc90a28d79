package game

// dodge is the adversary's answer to a guess. Of the wrong replies that guess could get, it finds one that leaves the
// most numbers, and moves the secret among those. Every reply so far stays true of the new secret.
//
// A secret that is already in such a part stays. So the same guesses, replayed from the last secret, get the same replies.
func (r *Round) dodge(guess int64) {
	var largest Span
	found := false
	for _, reply := range []Reply{TooLow, CloseLow, CloseHigh, TooHigh} {
		part := r.Known.Possible.overlap(secretsThatGive(reply, guess, r.Known.closeWithin))
		if part.size() == 0 {
			continue
		}
		if !found || part.Width() > largest.Width() || part.Width() == largest.Width() && part.Contains(r.Secret) {
			largest, found = part, true
		}
	}
	switch {
	case !found || largest.Contains(r.Secret):
	case r.movesAtRandom:
		r.Secret = NewSecrets(nil).draw(largest)
	default:
		r.Secret = min(max(r.Secret, largest.Min), largest.Max)
	}
}
