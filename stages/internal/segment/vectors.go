package segment

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
)

// A vectors file has a record for each passage: a scale in 4 bytes, and then a signed byte for each dimension. Their products
// are a vector of length 1. The file's size gives the number of dimensions.
const scaleBytes = 4

// The scales of the passages that have no vector.
const (
	scaleWaiting = 0
	scaleSkipped = -1
)

// vectors is an open vectors file.
type vectors struct {
	file        *os.File
	recordBytes int
}

func (s *segment) openVectors(flag int) (*vectors, error) {
	file, err := os.OpenFile(s.paths[vectorsFile], flag, fileMode)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && (s.Passages == 0 || info.Size()%int64(s.Passages) != 0 || info.Size()/int64(s.Passages) <= scaleBytes) {
		err = fmt.Errorf("%s: %w", file.Name(), errDamaged)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &vectors{file, int(info.Size() / int64(s.Passages))}, nil
}

// editVectors returns a file of tonight's: a copy of the segment's, or else one in which every passage waits.
func (s *Store) editVectors(edited *segment, recordBytes int) (*vectors, error) {
	if edited.made[vectorsFile] {
		return edited.openVectors(os.O_RDWR)
	}
	dir, err := s.scratchDir(edited.Name)
	if err != nil {
		return nil, err
	}
	earlier := edited.paths[vectorsFile]
	file, err := os.Create(edited.make(vectorsFile, dir))
	if err != nil {
		return nil, err
	}
	if earlier == "" {
		err = file.Truncate(int64(edited.Passages) * int64(recordBytes))
	} else {
		err = copyInto(file, earlier)
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	return edited.openVectors(os.O_RDWR)
}

func copyInto(target *os.File, path string) error {
	source, err := os.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	_, err = io.Copy(target, source)
	return err
}

// read returns the records of the passages from first to just before end.
func (v *vectors) read(first, end int) ([]byte, error) {
	records := make([]byte, (end-first)*v.recordBytes)
	_, err := v.file.ReadAt(records, int64(first)*int64(v.recordBytes))
	return records, err
}

func (v *vectors) write(first int, records []byte) error {
	_, err := v.file.WriteAt(records, int64(first)*int64(v.recordBytes))
	return err
}

func (v *vectors) close() error {
	if v == nil {
		return nil
	}
	return v.file.Close()
}

func scaleOf(record []byte) float32 {
	return math.Float32frombits(order.Uint32(record))
}

func skippedRecord() []byte {
	return order.AppendUint32(nil, math.Float32bits(scaleSkipped))
}

// quantise returns a vector's record.
func quantise(vector []float32) []byte {
	var largest float64
	for _, value := range vector {
		largest = max(largest, math.Abs(float64(value)))
	}
	if largest == 0 {
		return append(skippedRecord(), make([]byte, len(vector))...)
	}
	record, squares := make([]byte, scaleBytes, scaleBytes+len(vector)), 0
	for _, value := range vector {
		step := int(math.Round(float64(value) / largest * math.MaxInt8))
		record, squares = append(record, byte(int8(step))), squares+step*step
	}
	order.PutUint32(record, math.Float32bits(float32(1/math.Sqrt(float64(squares)))))
	return record
}

// cosine compares two records of one size.
func cosine(a, b []byte) float32 {
	var sum int32
	b = b[:len(a)]
	for i := scaleBytes; i < len(a); i++ {
		sum += int32(int8(a[i])) * int32(int8(b[i]))
	}
	return float32(sum) * scaleOf(a) * scaleOf(b)
}
