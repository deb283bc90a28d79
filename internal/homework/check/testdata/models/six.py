from random import randint

name = input("What shall I call you? ")
secret = randint(1, 30)
print("Hello, %s. Find my number, from 1 to 30." % name)
won = False
for count in range(1, 7):
    guess = int(input("Try %d of 6: " % count))
    if guess == secret:
        won = True
        break
    if guess < secret:
        print("Mine is bigger.")
    else:
        print("Mine is smaller.")
if won:
    print("Well found, %s: %d, on try %d." % (name, secret, count))
else:
    print("That was the last try. Mine was %d." % secret)
