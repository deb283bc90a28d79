from random import randint

secret = randint(1, 10)
guess = int(input("One guess, from 1 to 10: "))
if guess == secret:
    print("Yes, first time!")
else:
    print("No.")
    print("It was %d, so you missed by %d." % (secret, abs(secret - guess)))
