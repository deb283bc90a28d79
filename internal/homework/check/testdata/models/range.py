from random import randint

print("Welcome to the GUESSING GAME!")
print("I will generate a number and you will guess it!")
low = int(input("Please provide the smallest number: \n"))
high = int(input("Please provide the largest number: \n"))
secret = randint(low, high)
print("I've generated a number. Try to guess it!")
count = 0
while True:
    guess = int(input("Please provide the next guess: "))
    count += 1
    if guess < secret:
        print("Your number is too small. Try again!")
    elif guess > secret:
        print("Your number is too big. Try again!")
    else:
        break
print("You've done it! You guessed the number %d in %d guesses!" % (secret, count))
