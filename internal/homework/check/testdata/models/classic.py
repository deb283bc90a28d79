from random import randint

choice = input("Would you like to (p)lay or watch the (c)omputer play?\n")
while choice != "q":
    secret = randint(1, 100)
    low = 1
    high = 100
    while True:
        if choice == "p":
            guess = int(input("Enter your guess in between 1 and 100.\n"))
        else:
            guess = (low + high) // 2
            print("The computer's guess is %d." % guess)
        if guess < secret:
            print("Sorry, your guess is too low, try again.")
            low = guess + 1
        elif guess > secret:
            print("Sorry, your guess is too high, try again.")
            high = guess - 1
        else:
            print("Congrats, you guessed the correct number, %d." % secret)
            break
    choice = input("Would you like to (p)lay or watch the (c)omputer play or (q)uit?\n")
print("Press any key to continue")
