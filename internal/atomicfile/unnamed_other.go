//go:build !linux

package atomicfile

import "errors"

func writeUnnamed(string, []byte) error { return errors.ErrUnsupported }
