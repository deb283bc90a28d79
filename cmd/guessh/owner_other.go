//go:build !unix

package main

func ownerAdvice(string) string { return "" }
