use std::hash::{BuildHasher, Hasher};
use std::io::Write;

fn main() {
    let secret = 1 + (std::collections::hash_map::RandomState::new().build_hasher().finish() % 4) as i64;
    for count in 1.. {
        print!("Número: ");
        std::io::stdout().flush().unwrap();
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        let guess: i64 = line.trim().parse().unwrap();
        if guess == secret {
            return println!("Yes, in {}.", count);
        }
        println!("{}", if guess < secret { "Up." } else { "Down." });
    }
}
