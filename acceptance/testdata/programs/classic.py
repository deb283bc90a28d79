"""A classic solution that rounds the midpoint up, seeds from the clock in every round, and waits for no key."""
import random
import time


def play(next_guess):
    random.seed(int(time.time()))
    secret, low, high = random.randint(1, 100), 1, 100
    while (guess := next_guess(low, high)) != secret:
        print(f"Sorry, your guess is too {'low' if guess < secret else 'high'}, try again.")
        low, high = (guess + 1, high) if guess < secret else (low, guess - 1)
    print(f"Congrats, you guessed the correct number, {secret}.\n")


def person(*_):
    return int(input("Enter your guess in between 1 and 100.\n"))


def computer(low, high):
    guess = (low + high + 1) // 2
    print(f"The computer's guess is {guess}.")
    return guess


choice = input("Would you like to (p)lay or watch the (c)omputer play?\n")
while choice != "q":
    play(person if choice == "p" else computer)
    choice = input("Would you like to (p)lay or watch the (c)omputer play or (q)uit?\n")
