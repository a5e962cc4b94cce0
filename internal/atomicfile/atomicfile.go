// Package atomicfile writes a file so that a reader, or a crash, sees all of the old one or all of the new.
package atomicfile

import (
	"cmp"
	"context"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// Write fills a temporary file beside name, called prefix and a number, and renames it unless ctx
// has ended by then. A file that is there keeps its permissions, and its owner as far as the user
// may set it. Only a failure to rename is an [*os.LinkError].
func Write(ctx context.Context, name, prefix string, data []byte) error {
	old, err := os.Stat(name)
	exists := err == nil
	mode := fs.FileMode(0o666) // less the umask, which os.CreateTemp would not heed
	if exists {
		mode = 0o600
	}
	// The path is not cleaned, since ".." after a link is not its lexical parent.
	dir, _ := filepath.Split(name)
	temporary, err := os.OpenFile(dir+prefix+strconv.FormatUint(rand.Uint64(), 10), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = temporary.Write(data)
	if err == nil && exists {
		keepOwner(temporary, old)
		err = temporary.Chmod(old.Mode().Perm())
	}
	err = cmp.Or(err, temporary.Sync(), temporary.Close(), context.Cause(ctx))
	if err == nil {
		err = os.Rename(temporary.Name(), name)
	}
	if err != nil {
		_ = os.Remove(temporary.Name())
	}
	return err
}
