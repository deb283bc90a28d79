from random import randint

secret = randint(1, 100)
guess = int(input("Pick a number from 1 to 100: "))
while guess != secret:
    if guess < secret:
        guess = int(input("Up from %d: " % guess))
    else:
        guess = int(input("Down from %d: " % guess))
print("Stop there: %d is right." % secret)
