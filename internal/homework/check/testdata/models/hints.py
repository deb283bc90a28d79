from random import randint

again = "y"
while again == "y":
    top = int(input("What's the maximum random number value: "))
    secret = randint(1, top)
    promise = 1
    reach = 2
    while reach < top:
        reach = reach * 2
        promise += 1
    print("You can do it in %d guesses or less." % promise)
    count = 0
    while True:
        guess = int(input("Enter your guess: "))
        count += 1
        if guess == secret:
            break
        close = abs(guess - secret) <= top // 10
        if guess < secret and close:
            print("Too low, but you're real close!")
        elif guess < secret:
            print("Too low.")
        elif close:
            print("Too high, but you're real close!")
        else:
            print("Too high.")
    print("Correct. You got it in %d guesses." % count)
    again = input("Do you want to play again (y/n): ")
print("Thanks for playing.")
