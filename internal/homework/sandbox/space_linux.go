//go:build amd64 || arm64

package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"syscall"
	"time"
)

const mostBytes, mostFiles = 512 << 20, 100_000

// LimitSpace returns a context that ends with ErrFillsDisk once the scratch folder holds too much.
// Without root nothing can cap a folder, so it watches the disk, and measures the folder when that has filled up a little.
func LimitSpace(ctx context.Context, scratch string) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		var last, now syscall.Statfs_t
		_ = syscall.Statfs(scratch, &last) // if that fails, so does the program
		for ctx.Err() == nil {
			time.Sleep(50 * time.Millisecond)
			_ = syscall.Statfs(scratch, &now)
			last.Bfree, last.Ffree = max(last.Bfree, now.Bfree), max(last.Ffree, now.Ffree)
			if (last.Bfree-now.Bfree)*uint64(now.Bsize) < mostBytes/8 && last.Ffree-now.Ffree < mostFiles/8 {
				continue
			}
			last = now
			if holdsTooMuch(scratch) {
				cancel(ErrFillsDisk)
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

// holdsTooMuch is also true of a folder that a program has made unreadable, which could hide any amount.
func holdsTooMuch(folder string) bool {
	var bytes, files int64
	err := filepath.WalkDir(folder, func(_ string, item fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		if info, err := item.Info(); err == nil {
			bytes, files = bytes+info.Size(), files+1
		}
		return nil
	})
	return err != nil || bytes > mostBytes || files > mostFiles
}
