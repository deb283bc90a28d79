// guessh's stand-in for prompt-sync and readline-sync. It asks their plain questions on standard input.
const fs = require("fs");

function ask(prompt) {
  fs.writeSync(1, prompt === undefined ? "" : String(prompt));
  const line = [];
  const byte = Buffer.alloc(1);
  while (byte[0] !== 10) {
    if (fs.readSync(0, byte) === 0) process.exit(0);
    line.push(byte[0]);
  }
  return Buffer.from(line).toString().replace(/\r?\n$/, "");
}

function askNumber(prompt, parse) {
  for (;;) {
    const number = parse(ask(prompt));
    if (!Number.isNaN(number)) return number;
    fs.writeSync(1, "Input valid number, please.\n"); // as readline-sync does
  }
}

// guessh finds /dev/tty in this message, and gives no score.
function refuse() {
  throw new Error("this part of the library needs /dev/tty");
}

// An object among the arguments holds options, which change how an answer is read.
const plain = (question) => (prompt, ...more) => (more.some((option) => typeof option === "object") ? refuse() : question(prompt));

module.exports = () => (prompt, otherwise) => ask(prompt) || (typeof otherwise === "string" ? otherwise : "");
module.exports.question = plain((prompt) => ask(prompt).trim());
module.exports.questionInt = plain((prompt) => askNumber(prompt, (text) => parseInt(text, 10)));
module.exports.questionFloat = plain((prompt) => askNumber(prompt, parseFloat));
for (const name of ["keyIn", "keyInYN", "keyInYNStrict", "keyInPause", "keyInSelect", "prompt", "promptLoop", "setDefaultOptions"]) {
  module.exports[name] = refuse;
}
