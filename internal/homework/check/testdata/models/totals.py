from random import randint

rounds = 0
total = 0
best = 0
again = "y"
while again == "y":
    secret = randint(1, 50)
    count = 0
    guess = 0
    while guess != secret:
        guess = int(input("Guess, from 1 to 50: "))
        count += 1
        if guess < secret:
            print("More.")
        elif guess > secret:
            print("Less.")
    print("That took %d %s." % (count, "try" if count == 1 else "tries"))
    rounds += 1
    total += count
    if rounds == 1 or count < best:
        best = count
    again = input("Another (y/n)? ")
word = "round" if rounds == 1 else "rounds"
print("%d %s, %d in all, best %d, mean %s." % (rounds, word, total, best, round(total / rounds, 1)))
