// A classic solution with the textbook midpoint. Its argument names a fault to add.
#include <iostream>
#include <random>
#include <string>
using namespace std;

int main(int argc, char** argv) {
    string fault = argc > 1 ? argv[1] : "";
    mt19937 engine(random_device{}());
    auto pick = [&](int low, int high) { return uniform_int_distribution<>(low, high)(engine); };

    cout << "Would you like to (p)lay or watch the (c)omputer play?\n";
    int secret = 0;
    for (char choice; cin >> choice && choice != 'q';) {
        if (fault != "same-secret" || secret == 0) secret = pick(fault == "from-zero" ? 0 : 1, fault == "from-zero" || fault == "never-max" ? 99 : 100);
        for (int low = 1, high = 100, guess;;) {
            if (choice == 'p') {
                cout << "Enter your guess in between 1 and 100.\n";
                if (!(cin >> guess)) return 1;
            } else {
                guess = fault == "random-computer" ? pick(low, high) : (low + high) / 2;
                cout << "The computer's guess is " << guess << ".\n";
            }
            if (guess == secret) break;
            bool lie = fault == "lying" && choice == 'c';
            cout << "Sorry, your guess is too " << ((guess < secret) != lie ? "low" : "high") << ", try again.\n";
            if (guess > secret) high = guess - 1;
            else low = fault == "never-100" && high == 100 ? guess : guess + 1;
        }
        cout << "Congrats, you guessed the correct number, " << secret << ".\n";
        cout << "Would you like to (p)lay or watch the (c)omputer play" << (fault == "one-menu" ? "" : " or (q)uit") << "?\n";
    }
    cout << "Press any key to continue\n";
    cin.ignore();
    cin.get();
}
