package text

// Format is a form of output.
type Format string

// The formats. JSON is one object a line.
const (
	Plain Format = "text"
	JSON  Format = "json"
	CSV   Format = "csv"
)

// Formats lists the formats.
func Formats() []Format { return []Format{Plain, JSON, CSV} }
