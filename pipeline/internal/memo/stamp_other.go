//go:build !unix

package memo

// stampOf gives no stamp where a file's times can all be set back, so every file is hashed.
func stampOf(string) (stamp, bool) {
	return stamp{}, false
}
