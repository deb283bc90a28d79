package submission

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	archiveExtension = regexp.MustCompile(`(?i)\.(zip|jar|tar|tar\.gz|tgz)$`)
	zipExtension     = regexp.MustCompile(`(?i)\.(zip|jar)$`)
)

// unpackArchive opens a zip or a tar file into a folder named after it.
func (u *unpacker) unpackArchive(file *os.File, size int64, name string, depth int) error {
	if depth == maxArchiveDepth {
		u.skip(name, "is an archive inside too many others")
		return nil
	}
	ending := archiveExtension.FindString(name)
	folder := strings.TrimSuffix(name, ending)
	if !zipExtension.MatchString(ending) {
		return u.unpackTar(file, size, folder+"_tar", depth+1)
	}
	archive, err := zip.NewReader(file, size)
	if archive == nil {
		return err
	}
	if strings.EqualFold(ending, ".jar") {
		archive.File = slices.DeleteFunc(archive.File, func(inner *zip.File) bool { return path.Ext(inner.Name) != ".java" })
	}
	return u.unpackZip(archive, folder+"_zip", depth+1)
}

func (u *unpacker) unpackZip(archive *zip.Reader, into string, depth int) error {
	var claimed uint64
	for _, inner := range archive.File {
		if !isClutter(inner.Name) {
			claimed += min(inner.UncompressedSize64, 2*maxBytes)
		}
	}
	if claimed > uint64(u.room) {
		return ErrTooLarge
	}
	return u.unpack(listZip(archive), into, depth)
}

// unpackTar counts skipped files towards the limits too, since they must be decompressed all the same.
func (u *unpacker) unpackTar(file *os.File, size int64, into string, depth int) error {
	var content io.Reader = io.NewSectionReader(file, 0, size)
	if decompressed, err := gzip.NewReader(io.NewSectionReader(file, 0, size)); err == nil {
		content = decompressed // a name may say .tar for .tar.gz, or the reverse
	}
	archive := tar.NewReader(content)
	for room := u.room; ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) { // unpack skips such a path, with a remark
			return err
		}
		const headerSize = 512
		if header.Size > room-headerSize {
			return ErrTooLarge
		}
		room -= headerSize + header.Size
		name := strings.TrimPrefix(header.Name, "./")
		if header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader || isClutter(name) {
			continue
		}
		open := func() (io.ReadCloser, error) { return io.NopCloser(archive), nil }
		if err := u.unpack([]entry{{path: name, isLink: header.Typeflag != tar.TypeReg, open: open}}, into, depth); err != nil {
			return err
		}
	}
}
