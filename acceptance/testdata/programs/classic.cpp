// A classic solution with the textbook midpoint.
#include <iostream>
#include <random>
using namespace std;

int main() {
    mt19937 engine(random_device{}());

    cout << "Would you like to (p)lay or watch the (c)omputer play?\n";
    for (char choice; cin >> choice && choice != 'q';) {
        int secret = uniform_int_distribution<>(1, 100)(engine);
        for (int low = 1, high = 100, guess;;) {
            if (choice == 'p') {
                cout << "Enter your guess in between 1 and 100.\n";
                if (!(cin >> guess)) return 1;
            } else {
                guess = (low + high) / 2;
                cout << "The computer's guess is " << guess << ".\n";
            }
            if (guess == secret) break;
            cout << "Sorry, your guess is too " << (guess < secret ? "low" : "high") << ", try again.\n";
            if (guess > secret) high = guess - 1;
            else low = guess + 1;
        }
        cout << "Congrats, you guessed the correct number, " << secret << ".\n";
        cout << "Would you like to (p)lay or watch the (c)omputer play or (q)uit?\n";
    }
    cout << "Press any key to continue\n";
    cin.ignore();
    cin.get();
}
