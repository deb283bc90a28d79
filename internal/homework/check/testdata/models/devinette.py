from random import randint

print("Le nombre mystère")
again = "oui"
while again == "oui":
    top = int(input("Jusqu'à combien ? "))
    secret = randint(1, top)
    count = 0
    while True:
        text = input("Ta proposition : ")
        if not text.lstrip("-").isdigit():
            print("Écris un nombre entier.")
            continue
        guess = int(text)
        if guess < 1 or guess > top:
            print("Reste entre 1 et %d." % top)
            continue
        count += 1
        if guess < secret:
            print("C'est plus.")
        elif guess > secret:
            print("C'est moins.")
        else:
            break
    if count == 1:
        print("Trouvé du premier coup !")
    else:
        print("Trouvé en %d essais !" % count)
    again = input("On rejoue (oui/non) ? ")
print("À bientôt.")
