package acceptance

import (
	"strings"
	"testing"

	"example.com/guessh/internal/sshtest"
)

func TestEachFamilyPlaysToTheByte(t *testing.T) {
	t.Parallel()
	address := serve(t, "--assignments", examplesFolder).address
	connect := func() sshtest.Client { return sshtest.Connect(t, address, "ann") } // a check outlasts an idle connection
	const pick, isIt = "Pick a number from 1 to 100, and keep it to yourself.\n", "? (up, down or yes) "
	const guess = "Guess, from 1 to 50: "
	for _, test := range []struct{ command, input, want string }{
		{
			"finder", "what\nup yes",
			pick + "Is it 50" + isIt + "I only know those three words.\nIs it 50" + isIt + "Is it 75" + isIt +
				"Found 75 in 2 guesses.\n",
		},
		{
			"levels --secret 7", "hard\nsteep 50 7", "Gentle or steep? That is no answer to my question.\nGentle or steep? " +
				"The steep game: 1 to 100, in 7 tries.\nGuess: Go down.\nGuess: Right, with 5 to spare.\n",
		},
		{"once --secret 7", "3", "One guess, from 1 to 10: No.\nIt was 7, so you missed by 4.\n"},
		{
			"totals --secret 7,7", "7 y 9 7 n", guess + "That took 1 try.\nAnother (y/n)? " + guess + "Less.\n" + guess +
				"That took 2 tries.\nAnother (y/n)? 2 rounds, 3 in all, best 1, mean 1.5.\n",
		},
		{
			"picky --secret 7", "0\n9 0\n10 7", "Top of the range: Give a whole number, 1 or more.\nTop of the range: " +
				"Guess: Nothing is below 1.\nGuess: Over.\nGuess: On the mark.\n",
		},
	} {
		words := strings.Fields(test.command)
		name, file := words[0], example(words[0])
		local := run(t, test.input, append([]string{"guessh", file}, words[1:]...)...)
		if local != (sshtest.Result{Stdout: test.want}) || connect().Run(t, test.command, test.input) != local {
			t.Errorf("%s: %+v", name, local)
		}
		connect().Run(t, "watch "+name, "").Want(t, 0, "", "")
		connect().Run(t, "assignment handout "+name, "").Want(t, 0, "«", "")
	}
	run(t, "", "guessh", "check", example("picky"), "--", "guessh", example("picky")).Want(t, 0, "Score", "")
	connect().Run(t, "finder --explain", "up yes").Want(t, 0, "50 numbers left", "")
	connect().Run(t, "watch levels --level steep", "").Want(t, 0, "1 to 100, in 7 tries", "")
	connect().Run(t, "watch levels --level hard", "").Want(t, 2, "", "steep")
	connect().Run(t, "once --explain", "").Want(t, 2, "", "gives no direction")
}

func TestAClassTakesALevelAndRefusesWhatItCannotRank(t *testing.T) {
	t.Parallel()
	s := openSchool(t, "--assignments", examplesFolder)
	code := s.newClass(t, "levels --level steep --rounds 1")
	s.student(t, "ann").Run(t, "join "+code, strings.Repeat("0\n", 7)).Want(t, 0, "No tries left.", "")
	s.teacher(t).Run(t, "class new finder", "").Want(t, 2, "", "computer makes the guesses")
	s.teacher(t).Run(t, "class new once", "").Want(t, 2, "", "no direction")
}
