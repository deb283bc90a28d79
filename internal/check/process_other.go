//go:build !linux && !darwin

package check

import "errors"

func start([]string) (process, error) {
	return nil, errors.New("check needs the pseudo-terminals of Linux or macOS; on Windows, run it in WSL or a container")
}
