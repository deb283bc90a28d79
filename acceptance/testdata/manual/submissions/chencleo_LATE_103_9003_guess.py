import random

secret = random.randint(1, 20)
print("I am thinking of a number from 1 to 20.")
for count in range(1, 7):
    guess = int(input("Your guess: "))
    if guess < secret:
        print("Go higher.")
    elif guess > secret:
        print("Too high.")
    else:
        print(f"Right, on try {count}!")
        break
else:
    print(f"Out of tries. It was {secret}.")
