from random import randint

level = input("Gentle or steep? ")
while level != "gentle" and level != "steep":
    print("That is no answer to my question.")
    level = input("Gentle or steep? ")
if level == "gentle":
    top = 20
    tries = 8
else:
    top = 100
    tries = 7
secret = randint(1, top)
print("The %s game: 1 to %d, in %d tries." % (level, top, tries))
won = False
while tries > 0 and not won:
    text = input("Guess: ")
    if not text.lstrip("-").isdigit():
        print("That is no answer to my question.")
        continue
    tries -= 1
    if int(text) < secret:
        print("Go up.")
    elif int(text) > secret:
        print("Go down.")
    else:
        won = True
if won:
    print("Right, with %d to spare." % tries)
else:
    print("No tries left. It was %d." % secret)
