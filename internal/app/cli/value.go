package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"taquin/puzzle"
)

// value is a flag that is checked as it is set.
type value[T any] struct {
	target *T
	parse  func(string) (T, error)
	kind   string
}

const listType = "list"

func (v value[T]) Set(text string) (err error) {
	*v.target, err = v.parse(strings.TrimSpace(text))
	return err
}

// String gives the default that help shows, and "" for a default that means "none".
func (v value[T]) String() string {
	text := fmt.Sprint(*v.target)
	if text == fmt.Sprint(*new(T)) {
		return ""
	}
	return text
}

func (v value[T]) Type() string { return v.kind }

// Flag adds a flag that parse reads into target, whose present value is the
// default. Help shows a `word` of the usage as the flag's argument.
func Flag[T any](cmd *cobra.Command, target *T, name string, parse func(string) (T, error), usage string) {
	cmd.Flags().Var(value[T]{target, parse, "value"}, name, usage)
}

// List is [Flag] for items between commas. Given again, the flag adds to them.
func List[T any](cmd *cobra.Command, target *T, name string, parse func(string) (T, error), usage string) {
	cmd.Flags().Var(value[T]{target, parse, listType}, name, usage)
}

// Choice adds a flag that takes one of several names, which help and the shell's completion list.
func Choice[T ~string](cmd *cobra.Command, target *T, name string, choices []T, usage string) {
	parse := func(text string) (T, error) { return ParseChoice(text, choices) }
	Flag(cmd, target, name, parse, usage+": "+strings.Join(names(choices), ", "))
	Complete(cmd, name, choices)
}

// Complete lets the shell offer a flag's named values, also after a comma or a plus.
func Complete[T ~string](cmd *cobra.Command, name string, choices []T) {
	// This fails only for a flag that is missing or registered twice.
	_ = cmd.RegisterFlagCompletionFunc(name, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		offers := names(choices)
		if strings.ContainsAny(strings.Join(offers, ""), ",+") {
			typed = "" // these are no items of a list
		}
		for i := range offers {
			offers[i] = typed[:strings.LastIndexAny(typed, ",+")+1] + offers[i]
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	})
}

// ChoiceList adds a flag that takes several names, separated by commas.
func ChoiceList[T ~string](cmd *cobra.Command, target *[]T, name string, choices []T, usage string) {
	parse := func(text string) (T, error) { return ParseChoice(text, choices) }
	List(cmd, target, name, listOf(parse), usage+": "+strings.Join(names(choices), ", "))
	Complete(cmd, name, choices)
}

func listOf[T comparable](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) { return parseEach(strings.Split(text, ","), parse) }
}

// parseEach returns the distinct values of some items.
func parseEach[T comparable](items []string, parse func(string) (T, error)) (list []T, err error) {
	for _, item := range items {
		value, err := parse(strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list, nil
}

// ParseChoice finds a name among the choices, in any letter case.
func ParseChoice[T ~string](text string, choices []T) (T, error) {
	for _, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(text), string(choice)) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("%q is not one of %s", text, strings.Join(names(choices), ", "))
}

func names[T ~string](choices []T) []string {
	list := make([]string, len(choices))
	for i, choice := range choices {
		list[i] = string(choice)
	}
	return list
}

// Between returns a parser of whole numbers from least to most, written as
// 1000000, 1_000_000 or 1e6.
func Between[T int | uint64](least, most T) func(string) (T, error) {
	return func(text string) (T, error) {
		number, err := strconv.ParseFloat(text, 64)
		if err != nil || number != math.Trunc(number) || number < float64(least) || number > float64(most) {
			return 0, fmt.Errorf("it must be a whole number from %d to %d", least, most)
		}
		return T(number), nil
	}
}

// ParseDuration reads a time such as 2s or 1h30m. A bare number counts seconds.
func ParseDuration(text string) (time.Duration, error) {
	_, err := strconv.ParseFloat(text, 64)
	if err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return 0, errors.New("it must be a time such as 500ms, 2s or 1h30m")
	}
	return duration, nil
}

// ParseBytes reads a size such as 500MB or 2GiB.
func ParseBytes(text string) (int64, error) {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes > math.MaxInt64 {
		return 0, errors.New("it must be a size such as 500MB or 2GiB")
	}
	return int64(bytes), nil
}

// Positive makes a parser refuse the 0 that means "no limit" elsewhere.
func Positive[T ~int64](parse func(string) (T, error)) func(string) (T, error) {
	return func(text string) (T, error) {
		amount, err := parse(text)
		if err == nil && amount <= 0 {
			err = errors.New("it must be above 0")
		}
		return amount, err
	}
}

func parseWeight(text string) (float64, error) {
	weight, err := strconv.ParseFloat(text, 64)
	if err != nil || !(weight >= 1 && weight <= 100) {
		return 0, errors.New("it must be a number from 1 to 100")
	}
	return weight, nil
}

func parseOrder(text string) (puzzle.Path, error) {
	moves := puzzle.Path{puzzle.Up, puzzle.Left, puzzle.Right, puzzle.Down}
	letters := strings.ToUpper(strings.NewReplacer(",", "", " ", "").Replace(text))
	order := make(puzzle.Path, len(moves))
	for _, m := range moves {
		place := strings.Index(letters, m.String())
		if place < 0 || len(letters) != len(moves) {
			return nil, errors.New("it must have each of the letters U, L, R and D once")
		}
		order[place] = m
	}
	return order, nil
}
