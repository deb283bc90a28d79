#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
    srand(getpid());
    int secret = 1 + rand() % 4, guess;
    for (int count = 1; printf("Número: "), scanf("%d", &guess) == 1; count++) {
        if (guess == secret) return !printf("Yes, in %d.\n", count);
        puts(guess < secret ? "Up." : "Down.");
    }
}
