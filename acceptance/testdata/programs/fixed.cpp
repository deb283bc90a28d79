// A textbook's game of 1 to 100 in C's style, seeded from the clock. Its argument names a fault to add.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

int main(int argc, char** argv) {
    const char* fault = argc > 1 ? argv[1] : "";
    srand(time(0));
    int secret = !strcmp(fault, "0-99") ? rand() % 100 : 1 + rand() % (!strcmp(fault, "1-99") ? 99 : 100);
    puts("Guess my number, from 1 to 100.");
    for (int guess, count = 1;; count++) {
        printf("Guess %d: ", count);
        if (scanf("%d", &guess) != 1) return 1;
        if (guess == secret) return !printf("Yes, %d. Guesses: %d\n", secret, count);
        puts(guess < secret ? "Higher." : "Lower.");
    }
}
