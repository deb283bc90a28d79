package check

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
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

// MarshalJSON gives null where there is no score.
func (r Report) MarshalJSON() ([]byte, error) {
	type fields Report
	return json.Marshal(struct {
		fields
		Score *float64 `json:"score"`
	}{fields(r), r.scoreIfAny()})
}

func (r *Report) scoreIfAny() *float64 {
	if r.Error != "" {
		return nil
	}
	return &r.Score
}

// Text is the report for a person. What matters most is at its end, since that is what stays on the screen.
func (r *Report) Text() string { return r.Findings() + r.summary() + "\n" }

// Opening is a paragraph about what to mend first, or "".
func (r *Report) Opening() string {
	if r.MendFirst == "" {
		return ""
	}
	return paragraph("", "Mend this first: "+r.MendFirst) + "\n"
}

// Findings is Text without its advice and its score. It puts each check that only follows from a failure under that one.
func (r *Report) Findings() (text string) {
	for _, c := range r.Checks {
		// Where too much is undecided, the other verdicts may rest on a misreading too.
		if c.Follows == "" && (r.Cause != Unsure || c.Status == Undecided) {
			text += r.heading(c) + r.explanation(c)
		}
	}
	if r.Unplaced != "" {
		text += indented(r.Unplaced)
	}
	if text != "" {
		text = strings.TrimRight(text, "\n") + "\n\n"
	}
	if len(r.Warnings) > 0 {
		text += paragraph("", "Also, at no cost: "+strings.Join(r.Warnings, " ")) + "\n\n"
	}
	return text
}

func (r *Report) heading(c Check) string {
	const titleColumn = 24
	labels := map[Status]string{Passed: "ok", Failed: "FAIL", Skipped: "skip", Undecided: "?"}
	title := draw.Paragraph(strings.Repeat(" ", titleColumn), r.titleWithCost(c), 79)[titleColumn:]
	return fmt.Sprintf("%-4s  %-16s  %s\n", labels[c.Status], c.Name, title)
}

func (r *Report) titleWithCost(c Check) string {
	switch {
	case r.Error != "" || c.Status == Passed:
		return c.Title
	case c.Cost == 0:
		return c.Title + " (no cost)"
	default:
		return c.Title + " (" + rubric.TakenOff(c.Cost) + ")"
	}
}

func (r *Report) explanation(c Check) string {
	if c.Detail == "" {
		return ""
	}
	text, followers := indented(c.Detail), r.followersOf(c.Name)
	if len(followers) > 1 && len(followers) == len(r.Checks)-1 {
		return text + indented("  So nothing else could be tried.") + "\n"
	}
	for _, follower := range followers {
		text += r.heading(follower)
	}
	return text + "\n"
}

func indented(detail string) (text string) {
	for line := range strings.Lines(detail + "\n") {
		text += strings.TrimRight("    "+line, " \n") + "\n"
	}
	return text
}

func (r *Report) summary() string {
	text := paragraph("", "Assignment: "+r.Title) + "\n"
	if r.Error != "" {
		return text + paragraph("", "There is no score, because "+r.Error+".") + "\n" + paragraph("", causes[r.Cause].advice)
	}
	text += r.Opening() + r.FloorNote()
	return text + "Score: " + rubric.Points(r.Score) + " of " + rubric.Points(r.MaxScore) + "\n" + r.counts()
}

// FloorNote explains a score that is higher than the costs would leave, or is "".
func (r *Report) FloorNote() string {
	if r.Score == 0 || r.Score <= rubric.Rounded(r.MaxScore-costOfAll(r.Checks)) {
		return ""
	}
	return "The costs come to more, but a game that gets this far keeps " + rubric.Points(r.Score) + ".\n"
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
	Score        *float64         `json:"score,omitempty"`
	Output       string           `json:"output"`
	OutputFormat string           `json:"output_format"`
	Tests        []gradescopeTest `json:"tests,omitempty"`
}

type gradescopeTest struct {
	Name         string  `json:"name"`
	Score        float64 `json:"score"`
	MaxScore     float64 `json:"max_score"`
	Status       Status  `json:"status"`
	Output       string  `json:"output"`
	OutputFormat string  `json:"output_format"`
}

// gradescope has no tests where there is no score, since Gradescope would add those up to one.
func (r *Report) gradescope() gradescopeResults {
	if r.Error != "" {
		return gradescopeResults{Output: r.Text(), OutputFormat: "text"}
	}
	results := gradescopeResults{Score: &r.Score, Output: r.summary(), OutputFormat: "text"}
	for _, check := range r.Checks {
		test := gradescopeTest{
			Name: string(check.Name) + ": " + r.titleWithCost(check), Score: check.Score, MaxScore: check.MaxScore,
			Status: Passed, Output: check.Detail, OutputFormat: "text",
		}
		if check.Cost > 0 { // Gradescope knows only passed and failed
			test.Status = Failed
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
	suite := junitSuite{Name: "guessh check " + r.Rules, Time: fmt.Sprintf("%.3f", r.seconds), Output: r.summary()}
	if r.Error != "" {
		suite.Tests, suite.Errors = 1, 1
		suite.Cases = []junitCase{{Name: rubric.Runs, Class: r.Rules, Error: &junitDetail{r.Error, r.Findings()}}}
		return suite
	}
	suite.Tests, suite.Failures = len(r.Checks), len(r.With(Failed))
	suite.Skipped = len(r.With(Skipped)) + len(r.With(Undecided))
	suite.Properties = []junitProperty{{"score", rubric.Points(r.Score)}, {"max_score", rubric.Points(r.MaxScore)}}
	for _, check := range r.Checks {
		test := junitCase{Name: check.Name, Class: r.Rules}
		if check.Status == Failed {
			test.Failure = &junitDetail{cmp.Or(check.Advice, check.Title), check.Detail}
		} else if check.Status != Passed {
			test.Skipped = &junitDetail{Message: strings.Join(strings.Fields(check.Detail), " ")}
		}
		suite.Cases = append(suite.Cases, test)
	}
	return suite
}
