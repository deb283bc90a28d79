import random

secret = random.randint(1, 10)
print("I am thinking of a number from 1 to 10.")
for count in range(1, 5):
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
