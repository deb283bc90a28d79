package week1;

public class Guess {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int secret = 1 + new java.util.Random().nextInt(4);
        for (int count = 1; ; count++) {
            System.out.print("Número: ");
            int guess = in.nextInt();
            if (guess == secret) {
                System.out.println("Yes, in " + count + ".");
                return;
            }
            System.out.println(guess < secret ? "Up." : "Down.");
        }
    }
}
