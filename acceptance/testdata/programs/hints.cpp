// A hints solution in C's style, which never flushes and seeds from the clock in every round.
#include <cstdio>
#include <cstdlib>
#include <ctime>

int main() {
    for (char again = 'y'; again == 'y'; scanf(" %c", &again)) {
        srand(time(0));
        int maximum, promise = 1, guess, count = 0;
        printf("What's the maximum random number value: ");
        if (scanf("%d", &maximum) != 1) return 1;
        while (1 << promise < maximum) promise++;
        printf("You can do it in %d guesses or less.\n", promise);
        int secret = rand() % maximum + 1;
        do {
            printf("Enter your guess: ");
            if (scanf("%d", &guess) != 1) return 1;
            count++;
            if (guess != secret)
                printf("Too %s%s\n", guess < secret ? "low" : "high", abs(guess - secret) <= maximum / 10 ? ", but you're real close!" : ".");
        } while (guess != secret);
        printf("Correct. You got it in %d guesses.\nDo you want to play again (y/n): ", count);
    }
    puts("Thanks for playing.");
}
