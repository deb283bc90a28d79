from random import randint

secret = randint(1, 50)
print("I am thinking of a number from 1 to 50.")
count = 1
guess = int(input("Your guess: "))
while guess != secret:
    if guess < secret:
        print("Too small.")
    else:
        print("Too large.")
    guess = int(input("Your guess: "))
    count = count + 1
print("That is it! Guesses used: %d." % count)
