package numpy

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"codeberg.org/sbinet/npyio/npy"

	"taquin/internal/text"
)

// array is an array of integers.
type array struct {
	shape   []int
	fortran bool
	// values is a slice of the stored type.
	values reflect.Value
}

func (a array) exists() bool { return a.values.IsValid() }

const (
	maxHeaderBytes = 10_000 // as in NumPy
	maxElements    = 1 << 28
)

var (
	integerType = regexp.MustCompile(`^'[<>|=]?([iu][1248])'$`)
	slicesOf    = map[string]any{
		"i1": []int8{}, "i2": []int16{}, "i4": []int32{}, "i8": []int64{},
		"u1": []uint8{}, "u2": []uint16{}, "u4": []uint32{}, "u8": []uint64{},
	}
	errCutShort = errors.New("the file is cut short")
	errHeader   = errors.New("its header is not that of a NumPy array")
)

// failing gives its error for every read.
type failing struct{ error }

func (f failing) Read([]byte) (int, error) { return 0, f.error }

// readArray judges the type by the header, so that an array of objects is never unpickled.
func readArray(file io.Reader) (a array, err error) {
	// The library panics on some headers.
	defer func() {
		if recover() != nil {
			err = errHeader
		}
	}()
	rest := bufio.NewReader(file)
	header, err := readHeader(rest)
	if err != nil {
		return a, err
	}
	// The library takes an early end for zeros, so the data ends in an error of ours.
	reader, err := npy.NewReader(io.MultiReader(bytes.NewReader(header), rest, failing{errCutShort}))
	if err != nil {
		return a, errHeader
	}
	stored := reader.Header.Descr
	a.shape, a.fortran = stored.Shape, stored.Fortran
	kind := integerType.FindStringSubmatch(stored.Type)
	if kind == nil {
		return a, fmt.Errorf("its type is %s, and boards are integers; convert it with astype(int)", typeName(stored.Type))
	}
	count := 1
	for _, length := range a.shape {
		if length < 0 || length > maxElements || count*length > maxElements {
			return a, fmt.Errorf("its shape is %v, and the limit is %s elements", a, text.Count(maxElements))
		}
		count *= length
	}
	values := reflect.New(reflect.TypeOf(slicesOf[kind[1]]))
	if err := reader.Read(values.Interface()); err != nil {
		return a, err
	}
	a.values = values.Elem()
	_, err = rest.ReadByte()
	if err != io.EOF {
		return a, cmp.Or(err, errors.New("more data follows the array; save all boards as one array"))
	}
	return a, nil
}

// readHeader returns a file's header in the one form that the library reads rightly: of version 2,
// with a comma and a space before the brace. Some of our own data sets lack those.
func readHeader(file io.Reader) ([]byte, error) {
	var start struct {
		Magic        [6]byte
		Major, Minor uint8
		Length       uint16
	}
	var upper uint16
	err := binary.Read(file, binary.LittleEndian, &start)
	if err == nil && start.Major > 1 {
		err = binary.Read(file, binary.LittleEndian, &upper)
	}
	if err != nil || start.Magic != npy.Magic || start.Major > 3 || upper > 0 || start.Length > maxHeaderBytes {
		return nil, errHeader
	}
	fields := make([]byte, start.Length)
	if _, err := io.ReadFull(file, fields); err != nil {
		return nil, errCutShort
	}
	fields = append(bytes.TrimRight(fields, ", }\n"), ", }\n"...)
	return append(binary.LittleEndian.AppendUint32(append(npy.Magic[:], 2, 0), uint32(len(fields))), fields...), nil
}

func typeName(stored string) string {
	code := strings.Trim(stored, "'<>|=")
	names := map[string]string{"f": "float", "c": "complex", "b": "bool", "O": "object", "U": "text", "S": "bytes", "[": "a record"}
	return fmt.Sprintf("%s (%.40s)", cmp.Or(names[code[:1]], "another"), text.Printable(stored))
}

// String gives the shape as NumPy does.
func (a array) String() string {
	lengths := strings.Fields(strings.Trim(fmt.Sprint(a.shape), "[]"))
	if len(lengths) == 1 {
		return "(" + lengths[0] + ",)"
	}
	return "(" + strings.Join(lengths, ", ") + ")"
}

// appendJSON appends the part of the array whose first indexes are given.
func (a array) appendJSON(line []byte, indexes ...int) []byte {
	if len(indexes) == len(a.shape) {
		value := a.values.Index(a.place(indexes))
		if value.CanInt() {
			return strconv.AppendInt(line, value.Int(), 10)
		}
		return strconv.AppendUint(line, value.Uint(), 10)
	}
	line, indexes = append(line, '['), append(indexes, 0)
	for i := range a.shape[len(indexes)-1] {
		if i > 0 {
			line = append(line, ',')
		}
		indexes[len(indexes)-1] = i
		line = a.appendJSON(line, indexes...)
	}
	return append(line, ']')
}

func (a array) place(indexes []int) (place int) {
	for axis := range indexes {
		if a.fortran {
			axis = len(indexes) - 1 - axis
		}
		place = place*a.shape[axis] + indexes[axis]
	}
	return place
}
