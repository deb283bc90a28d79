package mark

import (
	"strings"
	"testing"
)

const canvas = `Student,ID,SIS User ID,SIS Login ID,Section,Essay (6),Guess (7),Current Score
    Points Possible,,,,,5.00,20.00,(read only)
"Birch, Ona",101,102,ob1,A,4,,80
"Alder, Pim",102,900,pa2,A,,,70
"Cedar, Rae",103,901,rc3,A,3,,60
`

const moodleGroups = `Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 12,Ona Birch,Submitted,Team Blue,,10.00,Yes,-,
Participant 13,Pim Alder,Submitted for grading - 2 days 3 hours late,Team Red,,10.00,Yes,-,
Participant 14,Rae Cedar,Submitted,Team Red,,10.00,Yes,-,
`

const germanGroups = `ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert (Bewertung);Feedback als Kommentar;Lernziele
Teilnehmer/in12;Ona Birch;Abgegeben;Team Blue;;10,00;Ja;-;;
Teilnehmer/in13;Pim Alder;Abgegeben;Team Red;;10,00;Ja;-;;
Teilnehmer/in14;Rae Cedar;Abgegeben;Team Red;;10,00;Nein;-;;
`

const blackboard = `Last Name,First Name,Username,Student ID,Last Access,Total [Total Pts: up to 100 Score] |1,Guess [Total Pts: 100 Score] |123456
Birch,Ona,ob1,,,,Needs Grading
Alder,Pim,p_alder,,,,Needs Grading
Cedar,Rae,alder,3,,,
`

const brightspace = `OrgDefinedId,Username,Last Name,First Name,Guess Points Grade <Numeric MaxPoints:30>,End-of-Line Indicator
#39707,#ob1,Birch,Ona,,#
#39706,#pa2,Alder,Pim,,#
`

const github = "identifier,github_username,github_id,name,Guess\nOna Birch,onab,7,,\nPim Alder,onab-2,8,Pim,\n1,rae,9,,\n"

func TestWorkReachesItsOwnerOrNobody(t *testing.T) {
	const attempt = "_attempt_2026-09-15-06-45-5"
	for name, test := range map[string]struct {
		book, column, want string
		work, said         []string
	}{
		"Moodle's groups": {
			moodleGroups, "Grade", "0 10 10",
			[]string{"Team Red_12_assignsubmission_file/g.py", "10", "Team Blue_13_assignsubmission_file/g.py", "0"}, nil,
		},
		"groups in another language": {
			strings.NewReplacer("Gruppe", "Ryhmä", "Vollständiger Name", "Koko nimi").Replace(germanGroups),
			"Bewertung", "0 7,5 _",
			[]string{"Team Red_12_assignsubmission_file/g.py", "7.5", "Team Blue_13_assignsubmission_file/g.py", "0"},
			[]string{"Rae Cedar (14): the grade is locked"},
		},
		"blind marking": {
			"Identifier,Grade,Maximum Grade\nParticipant 12,,10\nParticipant 13,,10\n", "Grade", "_ 4",
			[]string{"Participant_13_assignsubmission_file/g.py", "4", "Team Red_12_assignsubmission_file/g.py", "9"},
			[]string{"No column is known to be for feedback"},
		},
		"an id and a name that disagree": {
			canvas, "Guess", "20.00 _ _ _", []string{"Ona Birch_102_assignsubmission_file/g.py", "10"},
			[]string{"the id is that of Alder, Pim (102), and the name that of Birch, Ona (101)"},
		},
		"a namesake who has left": {
			canvas, "Guess", "20.00 _ _ _", []string{"birchona_555_1_g.py", "10"},
			[]string{"name is that of Birch, Ona (101), but not the id"},
		},
		"ids of two kinds": {
			canvas, "Guess", "20.00 _ _ 8", []string{"102/g.py", "10", "0901/g.py", "4"},
			[]string{"102: not matched", "it could be Birch, Ona (101) or Alder, Pim (102)"},
		},
		"two pieces for one student": {
			canvas, "Guess", "20.00 _ 2 _", []string{"ob1/g.py", "10", "Ona Birch/g.py", "4", "102 AlderPim/g.py", "1"},
			[]string{`other work fits Birch, Ona (101) too. Write that student under "belongs to"`},
		},
		"a quiz": {
			canvas, "Guess", "20.00 20 8 _",
			[]string{"birchona101_question_7001_9001_g.py", "10", "alderpim102_question_7001_9002_g.py", "4"}, nil,
		},
		"names that look like Canvas's": {
			"name,id,Guess\nOna,7001,\nPim,7002,\nRae,1,\n", "Guess", "10 4 _",
			[]string{"lab_1_7001_g.py", "10", "lab_1_7002_g.py", "4"}, []string{"Marked 2 of 2"},
		},
		"a group in Canvas": {
			canvas, "Guess", "20.00 _ _ _", []string{"teamred_101_9001_g.py", "10"},
			[]string{"group's work", "belongs to", "or their group's"},
		},
		"Blackboard": {
			blackboard, "Guess", "100 40 _",
			[]string{
				"Lab_3_ob1" + attempt + "0_g.py", "1", "Lab_3_ob1" + attempt + "1_g.py",
				"10", "Lab_3_ob1" + attempt + "1.txt", "receipt",
				"Lab_3_p_alder" + attempt + "0_g.py", "4", "Lab_3_p_alder" + attempt + "0.txt", "receipt",
			},
			[]string{"Marked 2 of 2"},
		},
		"Brightspace": {
			brightspace, "Guess", "30 12",
			[]string{
				"39706-25573 - Ona Birch - Sep 24, 2026 926 PM/g.py", "10",
				"39706-25573 - Ona Birch - Sep 24, 2026 1026 AM/g.py", "1",
				"39707-25573 - Pim Alder - Oct 1, 2026 1226 AM - g.py", "4", "index.html", "",
			},
			[]string{"Marked 2 of 2"},
		},
		"attempts in an unknown order": {
			brightspace, "Guess", "_ _",
			[]string{
				"1-2 - Ona Birch - 24 okt 2026 926/g.py", "10", "1-2 - Ona Birch - 3 maj 2026 926/g.py", "1",
			}, []string{"no score"},
		},
		"GitHub Classroom": {
			github, "Guess", "10 4 _", []string{
				"all/lab-1-onab/g.py", "10", "all/lab-1-onab-2/g.py", "4", "all/lab-1-new/g.py", "2",
			},
			[]string{"lab-1-new: not matched", "nobody in the gradebook fits"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, test.book, test.work...)
			if test.book == canvas {
				d.column = "Guess"
			}
			d.markAndRead(test.said...)
			d.wantColumn(filledBook, test.column, test.want)
		})
	}
}

func TestAColumnIsNeverChosenForBeingEmpty(t *testing.T) {
	const export = "First name,Last name,ID number,Institution,Department,Email address,Assignment: Guess (Real),Course total (Real)\n" +
		"Ona,Birch,S1,,,ob@example.com,-,-\n"
	d := newDesk(t, export, "Ona Birch_12_assignsubmission_file/g.py", "6")
	d.mark()
	d.wantIn(d.read(uploadFile), "First name,Last name,ID number,Email address,Assignment: Guess (Real)\nOna,Birch,S1,ob@example.com,6\n")

	d.book = "name,Quiz,Tutor\nOna Birch,5,\n"
	if _, err := d.try(); err == nil || !strings.Contains(err.Error(), `could go in "Quiz", "Tutor"`) {
		t.Error(err)
	}
	d.book, d.column = blackboard, "guess"
	d.mark()
	d.wantColumn(filledBook, "Guess", "60 Needs Grading _")

	d.book, d.column = germanGroups, ""
	d.mark()
	d.wantColumn(filledBook, "Feedback", "Score: 6 of 10 _ _")
	d.wantColumn(filledBook, "Lernziele", "_ _ _")
}

func TestWhatACellHoldsIsKeptUnlessItIsOurs(t *testing.T) {
	book := func(cells ...string) string {
		return strings.NewReplacer(",,80", ","+cells[0]+",80", ",,70", ","+cells[1]+",70", ",,60", ","+cells[2]+",60").
			Replace(canvas)
	}
	d := newDesk(t, book("EX", "9.50", ""), "birchona_101_1_g.py", "10",
		"alderpim_102_2_g.py", "4", "cedarrae_103_3_g.py", "7.25")
	d.column = "Guess"
	d.markAndRead(`birchona (101): the gradebook keeps`, `"EX"`, `"9.50", where guessh has 8`,
		"Cedar, Rae (103): from none to 14.5", "Upload "+d.out)
	if got := d.read(uploadFile); got != "Student,ID,SIS User ID,SIS Login ID,Section,Guess (7)\n\"Cedar, Rae\",103,901,rc3,A,14.5\n" {
		t.Error(got)
	}
	d.wantIn(d.read("feedback/alderpim_102.txt"), `entered "9.50"`)
	d.wantIn(d.zipped()["cedarrae_103_3_feedback.txt"], "Cedar, Rae (103)\n", "Score: 14.5 of 20\n", "checks: 7.25 of 10")

	d.book = book("N/A", "9.50", "14.50")
	d.mark("nothing to upload")
	d.work["cedarrae_103_3_g.py"] = "8"
	d.mark("Cedar, Rae (103): from 14.5 to 16")
	d.wantColumn(filledBook, "Guess", "20.00 N/A 9.50 16")
	d.work["cedarrae_103_3_g.py"] = "the zip is damaged"
	d.mark("cedarrae (103): no score")
	d.overwrite = true
	d.markAndRead("would go down, from 9.5 to 8")
	d.wantColumn(uploadFile, "Guess", "8")
	d.wantColumn(filledBook, "Guess", "20.00 N/A 8 14.50")
}

func TestMoodlesCommentsAndLateness(t *testing.T) {
	book := strings.Replace(moodleGroups, "Yes,-,\n", "Yes,-,See me\n", 1)
	d := newDesk(t, book, "Ona Birch_12_assignsubmission_file/g.py", "5", "Pim Alder_13_assignsubmission_file_g.py", "6")
	d.markAndRead("Ona Birch (12): the gradebook keeps", `the comment "See me"`)
	d.wantColumn(uploadFile, "Feedback", "See me Score: 6 of 10")
	d.wantColumn(uploadFile, "Last modified", "- -")
	d.wantColumn(gradesFile, "late", "no yes")
	d.wantIn(d.zipped()["Ona Birch_12_assignsubmission_file/feedback.txt"], "Score: 5 of 10")

	d.book = strings.Replace(d.read(filledBook), "Score: 6 of 10", "<p>Score: 6 of 10</p>", 1)
	d.work["Pim Alder_13_assignsubmission_file_g.py"] = "7"
	d.mark()
	d.wantColumn(uploadFile, "Feedback", "Score: 7 of 10")
}

func TestAFolderFromBeforeTotalsKnowsItsOwnMarks(t *testing.T) {
	d := newDesk(t, strings.Replace(canvas, ",,80", ",14.00,80", 1), "birchona_101_1_g.py", "9")
	d.column = "Guess"
	old := "student,id,late,score,out of,status,runs\n\"birchona\",101,no,7,10,\"marked\",7\n"
	folder, err := openFolder(d.out)
	if err != nil || folder.write(gradesFile, []byte(old)) != nil {
		t.Fatal(err)
	}
	folder.close()
	d.mark("from 14 to 18")
	d.wantColumn(uploadFile, "Guess", "18")
}
