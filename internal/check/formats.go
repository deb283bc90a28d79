package check

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strings"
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
		return r.text(), nil
	}
	return string(data) + "\n", err
}

func (r *Report) text() string {
	const indent = "\n      "
	labels := map[Status]string{passed: "ok", failed: "FAIL", skipped: "skip"}
	var text strings.Builder
	for _, check := range r.Checks {
		fmt.Fprintf(&text, "%-4s  %-16s  %s", labels[check.Status], check.Name, check.Title)
		if check.Status == failed {
			text.WriteString(indent + strings.ReplaceAll(check.Detail, "\n", indent) + "\n")
		}
		text.WriteString("\n")
	}
	return text.String() + "\n" + r.summary() + "\n"
}

func (r *Report) summary() (text string) {
	for _, warning := range r.Warnings {
		text += "Warning: " + warning + "\n"
	}
	text += fmt.Sprintf("%d passed, %d failed", len(r.names(passed)), len(r.names(failed)))
	if count := len(r.names(skipped)); count > 0 {
		text += fmt.Sprintf(", %d skipped because of that", count)
	}
	return text
}

type gradescopeResults struct {
	Score  int              `json:"score"`
	Output string           `json:"output"`
	Tests  []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name         string `json:"name"`
	Score        int    `json:"score"`
	MaxScore     int    `json:"max_score"`
	Status       Status `json:"status"`
	Output       string `json:"output"`
	OutputFormat string `json:"output_format"`
}

// Gradescope knows only passed and failed.
func (r *Report) gradescope() gradescopeResults {
	results := gradescopeResults{Score: len(r.names(passed)), Output: r.summary()}
	for _, check := range r.Checks {
		test := gradescopeTest{Name: string(check.Name) + ": " + check.Title, MaxScore: 1, Status: failed, Output: check.Detail, OutputFormat: "text"}
		if check.Status == passed {
			test.Score, test.Status = 1, passed
		}
		results.Tests = append(results.Tests, test)
	}
	return results
}

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out"`
}

type junitCase struct {
	Name    Name         `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	Failure *junitDetail `xml:"failure"`
	Skipped *junitDetail `xml:"skipped"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (r *Report) junit() junitSuite {
	suite := junitSuite{Name: "guessh check " + r.Rules, Tests: len(r.Checks), Failures: len(r.names(failed)), Skipped: len(r.names(skipped)), Output: r.summary()}
	for _, check := range r.Checks {
		message, _, _ := strings.Cut(check.Detail, "\n")
		test := junitCase{Name: check.Name, Class: r.Rules}
		switch check.Status {
		case failed:
			test.Failure = &junitDetail{message, check.Detail}
		case skipped:
			test.Skipped = &junitDetail{Message: message}
		}
		suite.Cases = append(suite.Cases, test)
	}
	return suite
}
