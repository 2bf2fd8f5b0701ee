// Package filestamp tells when a file last changed in any way. Unlike its
// modification time, that cannot be set back by `cp -p` or `rsync -t`.
package filestamp
