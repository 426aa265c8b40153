package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/internal/table/tableset"
	"taquin/internal/text"
	"taquin/search"
)

// settingOf says which setting of a search each flag is.
var settingOf = map[string]engine.Setting{
	"heuristic":  engine.Heuristic,
	"partition":  engine.Partition,
	"blank":      engine.Partition,
	"mirror":     engine.Mirror,
	"weight":     engine.Weight,
	"batch":      engine.Batch,
	"width":      engine.Width,
	"prune":      engine.Pruning,
	"order":      engine.Order,
	"max-memory": engine.Memory,
	"fallback":   engine.Fallback,
	"checkpoint": engine.Checkpoint,
}

// Request looks up what the options name. They must have come from the flags.
func Request(o search.Options) catalog.Request {
	spec, _ := heuristic.Parser{Batches: o.Supplied}.Parse(string(cmp.Or(o.Heuristic, search.PDB)))
	return catalog.Request{Algorithm: catalog.Find(o.Algorithm), Heuristic: spec, Weighted: o.Weight > 1, Observed: o.Observe != nil, Listing: o.MaxSolutions > 0, Rules: rules.KindOf(o.Rules)}
}

// WarnOfUnusedFlags warns of each flag that was given, but has no effect on any of the searches.
func WarnOfUnusedFlags(cmd *cobra.Command, progress *Progress, searches ...search.Options) {
	var taken engine.Setting
	described := "these searches"
	for _, options := range searches {
		request := Request(options)
		taken |= request.Takes()
		if options.Fallback && (options.Limits.Timeout > 0 || options.Limits.MaxNodes > 0) {
			taken |= engine.Memory // it holds for the quick answer
		}
		if len(searches) == 1 {
			described = describe(request, options)
		}
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		// To turn off what is not there is to get what one asks for.
		if !taken.Has(settingOf[flag.Name]) && !strings.EqualFold(flag.Value.String(), "off") {
			WarnUnused(cmd, progress, flag.Name, "on "+described)
		}
	})
	WarnOfReplacedFlags(cmd, progress, searches...)
}

// WarnOfReplacedFlags warns of each flag of the tables that every pdb in --heuristic replaces by an option of its own.
func WarnOfReplacedFlags(cmd *cobra.Command, progress *Progress, searches ...search.Options) {
	heeds := map[string]bool{}
	for _, o := range searches {
		given := tableset.Choice{Partition: o.Partition, Kind: o.Kind, NoMirror: o.NoMirror}
		spec, _ := heuristic.Parser{Batches: o.Supplied, Defaults: given}.Parse(string(cmp.Or(o.Heuristic, search.PDB)))
		for _, term := range spec {
			if term.UsesTables() {
				heeds["partition"] = heeds["partition"] || strings.EqualFold(term.Tables.Partition, given.Partition)
				heeds["blank"] = heeds["blank"] || term.Tables.Kind == given.Kind
				heeds["mirror"] = heeds["mirror"] || term.Tables.NoMirror == given.NoMirror
			}
		}
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		isHeeded, applies := heeds[flag.Name]
		if applies && !isHeeded {
			WarnUnused(cmd, progress, flag.Name, "where --heuristic gives its own")
		}
	})
}

// WarnUnused warns that a flag has no effect, and where or when.
func WarnUnused(cmd *cobra.Command, progress *Progress, flag, circumstance string) {
	progress.Notify(fmt.Sprintf("%s: --%s has no effect %s", cmd.Root().Name(), flag, circumstance))
}

func describe(request catalog.Request, o search.Options) string {
	words := request.Algorithm.Name
	if request.Algorithm.Takes.Has(engine.Heuristic) {
		words += " with the heuristic " + text.Printable(string(cmp.Or(o.Heuristic, search.PDB)))
	}
	if request.Weighted {
		words += ", weighted"
	}
	if request.Observed {
		words += ", traced"
	}
	return words
}
