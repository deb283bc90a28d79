package main

import (
	"fmt"
	"math/rand"
)

func main() {
	for secret, guess, count := 1+rand.Intn(4), 0, 1; ; count++ {
		fmt.Print("Número: ")
		if _, err := fmt.Scan(&guess); err != nil {
			return
		}
		if guess == secret {
			fmt.Printf("Yes, in %d.\n", count)
			return
		}
		fmt.Println(map[bool]string{true: "Up.", false: "Down."}[guess < secret])
	}
}
