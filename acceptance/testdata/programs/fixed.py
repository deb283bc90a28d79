"""A textbook's game of 1 to 100."""
import random

secret, count = random.randint(1, 100), 1
print("Guess my number, from 1 to 100.")
while (guess := int(input(f"Guess {count}: "))) != secret:
    print("Higher." if guess < secret else "Lower.")
    count += 1
print(f"Yes, {secret}. Guesses: {count}")
