low = 1
high = 100
count = 1
print("Pick a number from 1 to 100, and keep it to yourself.")
while True:
    if low > high:
        print("No number fits what you told me.")
        break
    guess = (low + high) // 2
    answer = input("Is it %d? (up, down or yes) " % guess)
    if answer == "up":
        low = guess + 1
        count += 1
    elif answer == "down":
        high = guess - 1
        count += 1
    elif answer == "yes":
        print("Found %d in %d %s." % (guess, count, "guess" if count == 1 else "guesses"))
        break
    else:
        print("I only know those three words.")
