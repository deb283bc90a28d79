"""A hints solution. Its argument names a fault to add."""
import math
import random
import sys

fault = "".join(sys.argv[1:])
again, count = "y", 0
while again == "y":
    maximum = int(input("What's the maximum random number value: "))
    promise = int(math.log2(maximum)) + 1 if fault == "promise" else math.ceil(math.log2(maximum))
    print(f"You can do it in {promise} guesses or less.")
    secret = random.randrange(1, maximum if fault == "never-max" else maximum + 1)
    edge = {"close-short": maximum / 10 - 0.01, "close-rounded": round(maximum / 10)}.get(fault, maximum / 10)
    count = count + 1 if fault == "count-kept" else 1
    while (guess := int(input("Enter your guess: "))) != secret:
        count += 1
        print("Too", ("low" if guess < secret else "high") + (", but you're real close!" if abs(guess - secret) <= edge else "."))
    print(f"Correct. You got it in {count} guesses.")
    again = input("Do you want to play again (y/n): ")
    if fault == "once":
        break
print("Thanks for playing.")
