// Package filestamp tells when a file last changed in any way. Unlike its
// modification time, that cannot be set back by `cp -p` or `rsync -t`.
// It is the zero time for a file that is not local.
package filestamp
