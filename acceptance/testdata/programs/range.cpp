// A range solution that seeds from the clock. Its argument names a fault to add.
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
using namespace std;

int main(int argc, char** argv) {
    string fault = argc > 1 ? argv[1] : "";
    srand(time(nullptr));
    int smallest, largest, guess = 0, count = 0;
    cout << "Welcome to the GUESSING GAME!" << endl << "I will generate a number and you will guess it!" << endl;
    cout << "Please provide the smallest number: " << endl;
    cin >> smallest;
    cout << "Please provide the largest number: " << endl;
    cin >> largest;

    int secret = smallest + rand() % (largest - smallest + (fault == "never-max" ? 0 : 1));
    if (fault != "zero-wins") guess = secret + 1;
    cout << "I've generated a number. Try to guess it!" << endl;
    while (guess != secret) {
        if (fault != "late-prompt") cout << "Please provide the next guess: ";
        cin >> guess;
        if (fault == "late-prompt") cout << "Please provide the next guess: ";
        count++;
        bool small = fault == "unsigned" ? unsigned(guess) < unsigned(secret) : guess < secret;
        if (guess != secret) cout << "Your number is too " << (small ? "small" : "big") << ". Try again!" << endl;
    }
    cout << "You've done it! You guessed the number ";
    if (fault == "float") cout << float(secret);
    else cout << secret;
    cout << " in " << count << " guesses!" << endl;
}
