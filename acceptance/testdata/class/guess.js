const terminal = require("readline").createInterface({ input: process.stdin, output: process.stdout });
const secret = 1 + Math.floor(Math.random() * 4);

function ask(count) {
  terminal.question("Número: ", (guess) => {
    if (Number(guess) === secret) {
      console.log(`Yes, in ${count}.`);
      return terminal.close();
    }
    console.log(guess < secret ? "Up." : "Down.");
    ask(count + 1);
  });
}
ask(1);
