package check_test

import "example.com/guessh/internal/homework/check"

func untruth(w work, report *check.Report, runs []*transcript) string { return "" }
