package transcript

import "bytes"

// withoutEmbeddedFiles returns a line in which the base64 data of pasted images and documents is emptied. No step
// needs that data, and decoding it as JSON would take longer than all the rest of a transcript.
func withoutEmbeddedFiles(line []byte) []byte {
	const key, minDataSize = `"data":"`, 4096
	if len(line) < minDataSize || !bytes.Contains(line, []byte(key)) {
		return line
	}
	var kept []byte
	rest := line
	for {
		before, afterKey, found := bytes.Cut(rest, []byte(key))
		if !found {
			return append(kept, rest...)
		}
		kept = append(append(kept, before...), key...)
		rest = afterKey
		// Base64 has no blanks and no escapes, so the next quote ends it.
		data, _, _ := bytes.Cut(afterKey, []byte(`"`))
		if len(data) >= minDataSize && bytes.IndexByte(data, ' ') < 0 && bytes.IndexByte(data, '\\') < 0 {
			rest = afterKey[len(data):]
		}
	}
}
