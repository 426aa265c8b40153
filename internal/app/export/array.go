package export

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// array is the contents of an .npy file. npyio, which reads them, would take about 2 µs to write an
// element, or most of an hour for one table. It also misaligns the data, and loses the shape of an empty array.
type array struct {
	dtype string
	shape []int
	data  any // a flat slice
}

// arrayOf returns an array whose first axis is as long as the data and the further axes make it.
func arrayOf[T uint8 | bool | int32 | int64](data []T, further ...int) array {
	rows := len(data)
	for _, length := range further {
		rows /= length
	}
	dtypes := map[any]string{uint8(0): "|u1", false: "|b1", int32(0): "<i4", int64(0): "<i8"}
	return array{dtypes[*new(T)], append([]int{rows}, further...), data}
}

// header is of version 1.0 of the format. It is padded so that the data can be mapped.
func (a array) header() []byte {
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	var shape string
	for _, length := range a.shape {
		shape += fmt.Sprintf("%d,", length)
	}
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", a.dtype, shape)
	header += strings.Repeat(" ", -(len(magic)+2+len(header)+1)&(alignment-1)) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...)
}

func (a array) write(w io.Writer) error {
	if _, err := w.Write(a.header()); err != nil {
		return err
	}
	if bytes, are := a.data.([]uint8); are {
		_, err := w.Write(bytes) // without a copy
		return err
	}
	return binary.Write(w, binary.LittleEndian, a.data)
}

// writeArchive writes an .npz file.
func writeArchive(w io.Writer, arrays map[string]array) error {
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(arrays)) {
		entry, err := archive.Create(name + ".npy")
		if err == nil {
			err = arrays[name].write(entry)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
