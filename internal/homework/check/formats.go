package check

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/cli/draw"
)

// A Format is a way to print a report: text, json, junit or gradescope.
type Format string

// In returns the whole report in a format.
func (r *Report) In(format Format) (string, error) {
	var data []byte
	var err error
	switch format {
	case "json":
		data, err = json.MarshalIndent(r, "", "  ")
	case "gradescope":
		data, err = json.MarshalIndent(r.gradescope(), "", "  ")
	case "junit":
		data, err = xml.MarshalIndent(r.junit(), "", "  ")
		data = append([]byte(xml.Header), data...)
	default:
		return r.Text(), nil
	}
	return string(data) + "\n", err
}

// Text is the report for a person. What matters most is at its end, since that is what stays on the screen.
func (r *Report) Text() string {
	if r.Error != "" {
		return r.summary() + "\n"
	}
	return r.checkLines() + "\n" + r.summary() + "\n"
}

// Opening is a paragraph about what to mend first, or "".
func (r *Report) Opening() string {
	if r.MendFirst == "" {
		return ""
	}
	return paragraph("", "Mend this first: "+r.MendFirst) + "\n"
}

// Verdicts is Text without its advice and its score, for where that is only part of a mark.
func (r *Report) Verdicts() string { return r.checkLines() + "\n" + r.unmarked() + r.counts() + "\n" }

// checkLines puts each check that only follows from a failure under that one.
func (r *Report) checkLines() (text string) {
	for _, c := range r.Checks {
		if c.Follows != "" {
			continue
		}
		text += c.heading()
		if c.Detail == "" {
			continue
		}
		for line := range strings.Lines(c.Detail + "\n") {
			text += strings.TrimRight("    "+line, " \n") + "\n"
		}
		followers := slices.DeleteFunc(slices.Clone(r.Checks), func(other Check) bool { return other.Follows != c.Name })
		if c.Status == Failed {
			text += "      " + c.cost(followers) + "\n"
		}
		for _, follower := range followers {
			text += follower.heading()
		}
		text += "\n"
	}
	return strings.TrimRight(text, "\n") + "\n"
}

// cost is what a failure takes off the score, with the checks that it kept from being tried.
func (c Check) cost(followers []Check) string {
	text := "This costs " + inPoints(c.MaxScore)
	if len(followers) == 0 {
		return text + "."
	}
	more := 0.0
	for _, follower := range followers {
		more += follower.MaxScore
	}
	return text + ", and " + rubric.Points(more) + " more for what it kept from being tried:"
}

func inPoints(points float64) string {
	if points == 1 {
		return "1 point"
	}
	return rubric.Points(points) + " points"
}

func (c Check) heading() string {
	const titleColumn = 24
	labels := map[Status]string{Passed: "ok", Failed: "FAIL", Skipped: "skip", Undecided: "?"}
	title := draw.Paragraph(strings.Repeat(" ", titleColumn), c.Title, 79)[titleColumn:]
	return fmt.Sprintf("%-4s  %-16s  %s\n", labels[c.Status], c.Name, title)
}

func (r *Report) summary() string {
	if r.Error != "" {
		return paragraph("", "Assignment: "+r.Title) + "\n" + paragraph("", "There is no score, because "+r.Error+".") + "\n" +
			paragraph("", r.obstacle().remedy)
	}
	score := "Score: " + rubric.Points(r.Score) + " of " + rubric.Points(r.MaxScore) + "\n"
	return r.unmarked() + paragraph("", "Assignment: "+r.Title) + "\n" + r.Opening() + score + r.counts()
}

func (r *Report) unmarked() string {
	if len(r.Warnings) == 0 {
		return ""
	}
	return paragraph("", "Also, at no cost: "+strings.Join(r.Warnings, " ")) + "\n\n"
}

func (r *Report) counts() string {
	text := fmt.Sprintf("%d passed, %d failed", len(r.With(Passed)), len(r.With(Failed)))
	if count := len(r.With(Skipped)); count > 0 {
		text += fmt.Sprintf(", %d skipped because of that", count)
	}
	if count := len(r.With(Undecided)); count > 0 {
		text += fmt.Sprintf(", %d undecided at no cost", count)
	}
	return text
}

type gradescopeResults struct {
	Score        float64          `json:"score"`
	Output       string           `json:"output"`
	OutputFormat string           `json:"output_format"`
	Tests        []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name         string  `json:"name"`
	Score        float64 `json:"score"`
	MaxScore     float64 `json:"max_score"`
	Status       Status  `json:"status"`
	Output       string  `json:"output"`
	OutputFormat string  `json:"output_format"`
}

// Gradescope knows only passed and failed.
func (r *Report) gradescope() gradescopeResults {
	results := gradescopeResults{Score: r.Score, Output: r.summary(), OutputFormat: "text"}
	for _, check := range r.Checks {
		test := gradescopeTest{
			Name: string(check.Name) + ": " + check.Title, Score: check.Score,
			MaxScore: check.MaxScore, Status: Failed, Output: check.Detail, OutputFormat: "text",
		}
		if check.Score > 0 {
			test.Status = Passed
		}
		results.Tests = append(results.Tests, test)
	}
	return results
}

type junitSuite struct {
	XMLName    xml.Name        `xml:"testsuite"`
	Name       string          `xml:"name,attr"`
	Tests      int             `xml:"tests,attr"`
	Failures   int             `xml:"failures,attr"`
	Errors     int             `xml:"errors,attr"`
	Skipped    int             `xml:"skipped,attr"`
	Time       string          `xml:"time,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
	Output     string          `xml:"system-out"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Name    rubric.Name  `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	Failure *junitDetail `xml:"failure"`
	Error   *junitDetail `xml:"error"`
	Skipped *junitDetail `xml:"skipped"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (r *Report) junit() junitSuite {
	suite := junitSuite{
		Name: "guessh check " + r.Rules, Tests: len(r.Checks), Failures: len(r.With(Failed)),
		Skipped:    len(r.With(Skipped)) + len(r.With(Undecided)),
		Time:       fmt.Sprintf("%.3f", r.seconds),
		Properties: []junitProperty{{"score", rubric.Points(r.Score)}, {"max_score", rubric.Points(r.MaxScore)}},
		Output:     r.summary(),
	}
	for _, check := range r.Checks {
		test := junitCase{Name: check.Name, Class: r.Rules}
		switch {
		case check.Status == Failed && r.Error != "":
			test.Error = &junitDetail{r.Error, check.Detail}
			suite.Failures--
			suite.Errors++
		case check.Status == Failed:
			test.Failure = &junitDetail{cmp.Or(check.Advice, check.Title), check.Detail}
		case check.Status != Passed:
			test.Skipped = &junitDetail{Message: strings.Join(strings.Fields(check.Detail), " ")}
		}
		suite.Cases = append(suite.Cases, test)
	}
	return suite
}
