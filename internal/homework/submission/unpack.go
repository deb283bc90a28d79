package submission

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/guessh/internal/usertext"
)

// Limits on one student's work, once unpacked.
const (
	maxBytes        = 256 << 20
	maxFiles        = 20_000
	maxArchiveDepth = 3
)

// Unpacked is what was written of a submission.
type Unpacked struct {
	Files []string // relative, with slashes
	// Skipped says what was left out that may have mattered, and why.
	Skipped []string
	// Built is the first file that was left out for being compiled already.
	Built  string
	Digest [sha256.Size]byte // of the files, and of what was left out
}

type unpacker struct {
	Unpacked
	root    *os.Root
	room    int64
	entries int
	digest  hash.Hash
	// environments are the folders of Python's installed packages, whatever they are called.
	environments []string
}

// ErrTooLarge ends the unpacking, where other faults cost only one file.
var ErrTooLarge = errors.New("it unpacks to more than 256 MiB or 20,000 files")

// Unpack writes the work into an empty folder, opening any archive in it. Nothing that is already compiled is written.
func (s *Submission) Unpack(folder string) (Unpacked, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return Unpacked{}, err
	}
	defer func() { _ = root.Close() }()
	u := &unpacker{root: root, room: maxBytes, digest: sha256.New()}
	err = u.unpack(s.entries, ".", 0)
	u.Files = slices.DeleteFunc(u.Files, u.isInstalled) // a tar file may show an environment only after some of its files
	u.digest.Sum(u.Digest[:0])
	return u.Unpacked, err
}

func (u *unpacker) skip(name, why string) {
	_, _ = fmt.Fprintf(u.digest, "%q %s\n", name, why)
	if len(u.Skipped) < 5 {
		u.Skipped = append(u.Skipped, usertext.Escape(usertext.Cut(name, 60))+" "+why)
	}
}

func (u *unpacker) unpack(entries []entry, into string, depth int) error {
	for _, e := range entries {
		if folder, isMark := environmentOf(e.path); isMark && folder != "." {
			u.environments = append(u.environments, path.Join(into, folder)+"/")
		}
	}
	for _, e := range entries {
		if u.isInstalled(path.Join(into, e.path)) {
			continue
		}
		var err error
		u.entries++
		switch {
		case u.entries > maxFiles:
			return ErrTooLarge
		case e.isFolder():
		case !filepath.IsLocal(e.path):
			u.skip(e.path, "leads outside the submission")
		case e.isLink:
			u.skip(e.path, "is a link")
		default:
			err = u.unpackFile(e, path.Join(into, e.path), depth)
		}
		if errors.Is(err, ErrTooLarge) {
			return err
		} else if failure, ok := errors.AsType[*fs.PathError](err); ok {
			u.skip(e.path, "cannot be read or written ("+failure.Err.Error()+")")
		} else if err != nil {
			u.skip(e.path, "is damaged or encrypted ("+err.Error()+")")
		}
	}
	return nil
}

// environmentOf returns the folder of a Python environment, if name is the file that marks one for venv or conda.
func environmentOf(name string) (folder string, isMark bool) {
	if strings.HasSuffix(name, "/conda-meta/history") {
		return path.Dir(path.Dir(name)), true
	}
	return path.Dir(name), path.Base(name) == "pyvenv.cfg"
}

func (u *unpacker) isInstalled(name string) bool {
	return slices.ContainsFunc(u.environments, func(folder string) bool { return strings.HasPrefix(name, folder) })
}

func (u *unpacker) unpackFile(e entry, name string, depth int) error {
	source, err := e.open()
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	content := bufio.NewReader(source)
	start, _ := content.Peek(4) // a failure shows again in the copy
	if isCompiled(name, start) {
		u.Built = cmp.Or(u.Built, name)
		return nil
	}
	for _, err := u.root.Lstat(name); err == nil; _, err = u.root.Lstat(name) { // two files of one name are both kept
		name = path.Join("other", name)
	}
	mode := fs.FileMode(0o600)
	if bytes.HasPrefix(start, []byte("#!")) {
		mode = 0o700
	}
	if err := u.root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := u.root.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	size, err := io.Copy(io.MultiWriter(file, u.digest), io.LimitReader(content, u.room+1))
	_, _ = fmt.Fprintf(u.digest, "\n%q %d\n", name, size)
	u.room -= size
	switch {
	case u.room < 0:
		return ErrTooLarge
	case err != nil:
		return errors.Join(err, u.root.Remove(name))
	case archiveExtension.MatchString(name):
		defer func() { _ = u.root.Remove(name) }()
		return u.unpackArchive(file, size, name, depth)
	}
	u.Files = append(u.Files, name)
	return nil
}

var compiledExtension = regexp.MustCompile(`(?i)\.(exe|o|obj|a|so|dll|class|pyc|gch|pch|pdb)$`)

func isCompiled(name string, start []byte) bool {
	return compiledExtension.MatchString(name) ||
		slices.Contains([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ\x90\x00"}, string(start))
}
