package source

// Shared returns the length of the start and of the end that the file has in common
// with another. The two do not overlap.
func (f *File) Shared(other *File) (prefix, suffix int) {
	if f.made.from == other.serial && other.serial != 0 {
		prefix, suffix = f.made.prefix, f.made.suffix
	}
	more, before := Shared(f.Text[prefix:len(f.Text)-suffix], other.Text[prefix:len(other.Text)-suffix])
	return prefix + more, suffix + before
}

// Shared is File.Shared for two texts.
func Shared(a, b string) (prefix, suffix int) {
	prefix = commonPrefix(a, b)
	return prefix, commonSuffix(a[prefix:], b[prefix:])
}

// compareStride is how many bytes go to one comparison of strings, which is vectorised.
const compareStride = 512

func commonPrefix(a, b string) int {
	n, limit := 0, min(len(a), len(b))
	for n+compareStride <= limit && a[n:n+compareStride] == b[n:n+compareStride] {
		n += compareStride
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

func commonSuffix(a, b string) int {
	i, j := len(a), len(b)
	for min(i, j) >= compareStride && a[i-compareStride:i] == b[j-compareStride:j] {
		i, j = i-compareStride, j-compareStride
	}
	for min(i, j) > 0 && a[i-1] == b[j-1] {
		i, j = i-1, j-1
	}
	return len(a) - i
}
