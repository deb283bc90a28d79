import random

secret, count = random.randint(1, 4), 1
while (guess := int(input("Número: "))) != secret:
    print("Up." if guess < secret else "Down.")
    count += 1
print(f"Yes, in {count}.")
