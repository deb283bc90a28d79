from random import randint

text = input("Top of the range: ")
while not text.isdigit() or int(text) < 1:
    print("Give a whole number, 1 or more.")
    text = input("Top of the range: ")
secret = randint(1, int(text))
while True:
    text = input("Guess: ")
    if not text.lstrip("-").isdigit():
        print("Digits, please.")
    elif int(text) < 1:
        print("Nothing is below 1.")
    elif int(text) < secret:
        print("Under.")
    elif int(text) > secret:
        print("Over.")
    else:
        print("On the mark.")
        break
