package pattern

import (
	"fmt"
	"strings"
)

// Stored tables depend on these names, and on their headers in package file. A new
// field of ID must leave each of them as it is while the field is zero.

// Kind returns "zero-aware" or "min".
func (id ID) Kind() string {
	if id.Classic {
		return "min"
	}
	return "zero-aware"
}

// Name returns the name under which the table is kept, such as "4x4-zero-aware-00ff-ff00".
func (id ID) Name() string {
	digits := (id.Size.Cells() + 3) / 4
	return fmt.Sprintf("%v-%s-%0*x-%0*x", id.Size, id.Kind(), digits, id.Cells, digits, id.Region)
}

// ParseName undoes [ID.Name], and reports whether name is a valid table's.
func ParseName(name string) (id ID, ok bool) {
	id.Classic = strings.Contains(name, ID{Classic: true}.Kind())
	_, err := fmt.Sscanf(name, "%dx%d-"+id.Kind()+"-%x-%x", &id.Size.Width, &id.Size.Height, &id.Cells, &id.Region)
	return id, err == nil && id.isValid() && id.Name() == name
}
