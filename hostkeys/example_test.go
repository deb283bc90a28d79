package hostkeys_test

import (
	"fmt"
	"os"

	"example.com/guessh/hostkeys"
)

func ExampleLoad() {
	dir, err := os.MkdirTemp("", "hostkeys")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	created, _, err := hostkeys.Load(dir)
	if err != nil {
		panic(err)
	}
	loaded, _, err := hostkeys.Load(dir)
	if err != nil {
		panic(err)
	}
	fmt.Println(created[0].Type, created[0].Fingerprint == loaded[0].Fingerprint)
	// Output: ssh-ed25519 true
}
