"""A solution to the example finder."""

low, high, count = 1, 100, 0
print("Pick a number from 1 to 100, and keep it to yourself.")
while low <= high:
    guess = (low + high) // 2
    answer = input(f"Is it {guess}? (up, down or yes) ")
    if answer not in ("up", "down", "yes"):
        print("I only know those three words.")
        continue
    count += 1
    if answer == "yes":
        print(f"Found {guess} in {count} {'guess' if count == 1 else 'guesses'}.")
        break
    if answer == "up":
        low = guess + 1
    else:
        high = guess - 1
else:
    print("No number fits what you told me.")
