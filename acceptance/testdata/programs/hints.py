"""A hints solution."""
import math
import random

again = "y"
while again == "y":
    maximum = int(input("What's the maximum random number value: "))
    print(f"You can do it in {math.ceil(math.log2(maximum))} guesses or less.")
    secret, count = random.randrange(1, maximum + 1), 1
    while (guess := int(input("Enter your guess: "))) != secret:
        count += 1
        print("Too", ("low" if guess < secret else "high") + (", but you're real close!" if abs(guess - secret) <= maximum / 10 else "."))
    print(f"Correct. You got it in {count} guesses.")
    again = input("Do you want to play again (y/n): ")
print("Thanks for playing.")
