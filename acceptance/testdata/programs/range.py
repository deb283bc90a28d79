"""A range solution that is loose with whitespace. Its argument names a fault to add."""
import os
import random
import sys

fault = "".join(sys.argv[1:])
print("Welcome to the GUESSING GAME!\nI will generate a number and you will guess it!\n")
smallest = int(input("Please provide the smallest number:"))
largest = int(input("Please provide the largest number: "))
secret = random.randint(smallest, largest)
print("debugging: picked a secret", file=sys.stderr)
print("I've generated a number. Try to guess it!")

count, guess = 0, None
while guess != secret:
    count += 1
    guess = int(input(f"Guess {count}? " if "prompt" in fault else "Please provide the next guess: "))
    if guess < secret:
        print("\x1b[31mGo higher! <&>\x1b[0m" if "reply" in fault else "Your number is too small. Try again!  ")
    elif guess > secret:
        print("Your number is too big. Try again!")
print(f"You've done it! You guessed the number {secret} in {count + ('count' in fault)} guesses!")
if "child" in fault:
    import subprocess  # only here, since it doubles the time to start
    subprocess.Popen(["sleep", "60"])
if "linger" in fault:
    os.read(0, 1)
sys.exit(3 if "status" in fault else 0)
