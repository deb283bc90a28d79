package build

import "regexp"

// A release is a version of a language that a student's editor may have, and this machine may lack.
type release struct {
	language, name string
	// uses matches what is new in the release. A false match matters only if the program also fails to start.
	uses *regexp.Regexp
	// file and sample are a tiny program that needs the release.
	file, sample string
}

func javaSample(statements string) string {
	return `class Sample { public static void main(String[] a) { ` + statements + ` System.out.println("ok"); } }`
}

// releases has each language's newest first.
var releases = []release{
	{
		"Python", "Python 3.14", regexp.MustCompile(`(?m)^\s*except [\w.]+, *[A-Z][\w., ]*:|[(=] *t["']`),
		"sample.py", "t'{1}'\nprint('ok')\n",
	},
	{
		"Python", "Python 3.12", regexp.MustCompile(`(?m)\b[fF]"[^"\n]*\{[^}"\n]*(\\|"[^"\n]*")[^}\n]*\}|` +
			`\b[fF]'[^'\n]*\{[^}'\n]*(\\|'[^'\n]*')[^}\n]*\}|^\s*(type \w+ *=|(def|class) \w+\[)`),
		"sample.py", `print(f"{"ok"}")`,
	},
	{"Python", "Python 3.10", regexp.MustCompile(`(?m)^\s*match .*:\s+case `), "sample.py", "match 1:\n case 1: print('ok')\n"},
	{
		"Java", "Java 25",
		regexp.MustCompile(`\bvoid\s+main\s*\(\s*\)|(?m:^\s*(public\s+)?void\s+main\b)|\bIO\.(print|readln)|\bimport\s+module\b|\w _\)`),
		"Sample.java", `void main() { IO.println("ok"); }`,
	},
	{
		"Java", "Java 21", regexp.MustCompile(`\.(getFirst|getLast|reversed)\(\)|Math\.clamp|\bcase\s+[A-Z]\w* \w+ (when|->)`),
		"Sample.java", javaSample("Math.clamp(1, 1, 2);"),
	},
	{
		"Java", "Java 17", regexp.MustCompile(`\brecord\s+\w+\s*\(|"""|\bcase\b[^:\n]*->|\.nextInt\([^(),]+,`),
		"Sample.java", javaSample("new java.util.Random().nextInt(1, 2);"),
	},
	{
		"C++", "C++23", regexp.MustCompile(`<(print|expected)>|\bstd::print(ln)?\(`),
		"sample.cpp", "#include <print>\nint main() { std::println(\"ok\"); }\n",
	},
	{
		"C++", "C++20", regexp.MustCompile(`<format>`),
		"sample.cpp", "#include <format>\n#include <iostream>\nint main() { std::cout << std::format(\"ok\\n\"); }\n",
	},
	{
		"C", "C23", regexp.MustCompile(`\b(nullptr|constexpr)\b`),
		"sample.c", "#include <stdio.h>\nint main(void) { constexpr int n = 0; puts(\"ok\"); return n; }\n",
	},
	{
		"Go", "Go 1.22", regexp.MustCompile(`"math/rand/v2"|"slices"|\brange\s+\d|\bfor range\b|[^.\w](min|max)\(`),
		"sample.go", "package main\n\nimport \"fmt\"\n\nfunc main() {\n\tfor range 1 {\n\t\tfmt.Println(\"ok\")\n\t}\n}\n",
	},
	{
		"Rust", "Rust 1.88", regexp.MustCompile(`&&\s*let\b|\b(if|while) let [^{]*&&`),
		"sample.rs", `fn main() { if let Some(n) = Some(1) && n > 0 { println!("ok"); } }`,
	},
	{
		"Rust", "Rust 1.70", regexp.MustCompile(`\blet [^;{=]*\([^;{]*\belse\s*\{|\.is_(some|ok)_and\(`),
		"sample.rs", `fn main() { if Some(1).is_some_and(|n| n > 0) { println!("ok"); } }`,
	},
}

// newerSample is for the newest release whose features a student's files seem to use.
func newerSample(lang language, sources []string) (sample Sample, found bool) {
	for _, r := range releases {
		for _, source := range sources {
			if r.language == lang.name && r.uses.MatchString(source) {
				return Sample{Name: r.name, Files: map[string]string{r.file: r.sample}, IsNewer: true}, true
			}
		}
	}
	return Sample{}, false
}
