package submission

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/internal/sshtest"
)

// zipOf takes names and contents in turn.
func zipOf(t *testing.T, files ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		header := &zip.FileHeader{Name: file[0], Method: zip.Deflate}
		if strings.HasPrefix(file[1], "/") {
			header.SetMode(fs.ModeSymlink)
		}
		w, err := archive.CreateHeader(header)
		sshtest.Check(t, err)
		_, _ = io.WriteString(w, file[1])
	}
	sshtest.Check(t, archive.Close())
	return packed.String()
}

func open(t *testing.T, files ...string) *Download {
	path := filepath.Join(t.TempDir(), "all.zip")
	sshtest.Check(t, os.WriteFile(path, []byte(zipOf(t, files...)), 0o600))
	d, err := Open(path)
	sshtest.Check(t, err)
	t.Cleanup(func() { _ = d.Close() })
	return d
}

func TestEachSystemsLayoutIsSortedByStudent(t *testing.T) {
	for want, paths := range map[string][]string{
		"anon/aB3dE [g.py]; lovelaceada/501 [guess.cpp util.h]; ngzoe/502 late [my_1_2_game.py]; oneil/503 [text.html]": {
			"lovelaceada_501_9001_guess-1.cpp", "lovelaceada_501_9002_util.h", "ngzoe_LATE_502_9003_my_1_2_game.py",
			"anon_aB3dE_9004_g.py", "oneil_503_text.html", "__MACOSX/._x",
		},
		"Ada Lovelace/4021 [src/g.c]; Wei Li/1 [g.c]; Wei Li/2 [g.c onlinetext.html]": {
			"Week 1/Ada Lovelace_4021_assignsubmission_file/src/g.c", "Week 1/Wei Li_1_assignsubmission_file_/g.c",
			"Week 1/Wei Li_2_assignsubmission_file_g.c", "Week 1/Wei Li_2_assignsubmission_onlinetext/onlinetext.html",
		},
		"ada/ [g.c]; bo/ [a/g.c]; empty/ []": {
			"class/ada/g.c", "class/ada/.git/x", `class\bo\a\g.c`,
			"class/README.md", "class/empty/", "class/.DS_Store",
		},
		"ada/ [ada.c ada.pdf]; bo/ [bo.pdf]": {"ada.c", "ada.pdf", "bo.pdf", "grades.csv"},
	} {
		var files, got []string
		for _, path := range paths {
			files = append(files, path, "")
		}
		for _, s := range open(t, files...).Submissions {
			unpacked, err := s.Unpack(t.TempDir())
			sshtest.Check(t, err)
			got = append(got, fmt.Sprint(s.Name, "/", s.ID, map[bool]string{true: " late"}[s.Late], " ", unpacked.Files))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("got  %s\nwant %s", strings.Join(got, "; "), want)
		}
	}
}

func TestUnpackingWritesNothingOutsideAndNothingCompiled(t *testing.T) {
	inner := zipOf(t, "../../../../escaped.c", "x", "/rooted.c", "x", "link.c",
		"/etc/hostname", "g.c", "x", "a.out", "\x7fELF", "G.class", "x")
	d := open(t, "ada/work.zip", inner, "ada/broken.zip", inner[:len(inner)/2], "bo/g.c", "x")
	outer := t.TempDir()
	folder := filepath.Join(outer, "a", "b", "c", "d")
	sshtest.Check(t, os.MkdirAll(folder, 0o700))
	unpacked, err := d.Submissions[0].Unpack(folder)
	var written []string
	_ = fs.WalkDir(os.DirFS(outer), ".", func(path string, item fs.DirEntry, _ error) error {
		if !item.IsDir() {
			written = append(written, path)
		}
		return nil
	})
	skipped := strings.Join(unpacked.Skipped, "; ")
	if err != nil || !slices.Equal(written, []string{"a/b/c/d/work_zip/g.c"}) ||
		strings.Count(skipped, "leads outside") != 2 || !strings.Contains(skipped, "link.c is a link") ||
		!strings.Contains(skipped, "broken.zip is damaged") {
		t.Errorf("%v; wrote %q; skipped %s", err, written, skipped)
	}
}

func TestAZipThatUnpacksToTooMuchIsRefusedUnread(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "big.c", Method: zip.Deflate, UncompressedSize64: maxBytes + 1})
	sshtest.Check(t, errors.Join(err, archive.Close()))
	if _, err := open(t, "ada.zip", packed.String()).Submissions[0].Unpack(t.TempDir()); !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
}

func tarOf(t *testing.T, headers ...tar.Header) string {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	for _, header := range headers {
		sshtest.Check(t, archive.WriteHeader(&header))
	}
	sshtest.Check(t, compressed.Close())
	return packed.String()
}

func TestATarFileHasTheLimitsOfAZip(t *testing.T) {
	work := tarOf(t, tar.Header{
		Name: "./w/g.c",
	}, tar.Header{Name: "../out.c"}, tar.Header{Name: "l.c", Typeflag: tar.TypeSymlink})
	d := open(t, "ada.tar.gz", work, "bo.tgz", tarOf(t, tar.Header{Name: ".git/big", Size: maxBytes}))
	unpacked, err := d.Submissions[0].Unpack(t.TempDir())
	if got := fmt.Sprint(unpacked.Files, unpacked.Skipped); err != nil || d.Submissions[0].Name != "ada" ||
		got != "[ada_tar/w/g.c] [../out.c leads outside the submission l.c is a link]" {
		t.Error(got, err)
	}
	if _, err := d.Submissions[1].Unpack(t.TempDir()); !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
}

func TestInstalledPackagesAreLeftOutAndAJarGivesItsSource(t *testing.T) {
	jar := zipOf(t, "Game.java", "x", "Game.class", "x", "META-INF/MANIFEST.MF", "x")
	work := zipOf(t, "env/bin/activate_this.py", "x", "env/pyvenv.cfg", "x", "env/bin/python", "/usr/bin/python",
		"libs/site-packages/six.py", "x", "guess.py", "x", "game.jar", jar)
	unpacked, err := open(t, "ada.zip", work).Submissions[0].Unpack(t.TempDir())
	got := fmt.Sprint(unpacked.Files, unpacked.Skipped)
	if err != nil || got != "[ada_zip/guess.py ada_zip/game_zip/Game.java] []" {
		t.Error(got, err)
	}
}

func TestOneStudentsFileIsADownload(t *testing.T) {
	for name, want := range map[string]string{"Kit Holm.py": "Kit Holm", "holmkit_LATE_7_9_hw.zip": "holmkit"} {
		path := filepath.Join(t.TempDir(), name)
		sshtest.Check(t, os.WriteFile(path, []byte(zipOf(t, "a.py", "x", "b.py", "x")), 0o600))
		if d, err := Open(path); err != nil || len(d.Submissions) != 1 || d.Submissions[0].Name != want {
			t.Error(name, d, err)
		}
	}
}
