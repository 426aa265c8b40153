package data

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// role is what a label, a key or a column's name says of its value.
type role uint8

const (
	roleNone role = iota
	roleBoard
	roleStart // a board that a goal is likely to follow
	roleGoal
	roleIgnored
	// The others are fields: their value is no board.
	roleID
	roleLength
	roleOptimal
	roleSpent // the cost of an answer
	roleBlank
	roleSize
	roleWidth
	roleHeight
	roleRules
	roleOtherRule // of some other solver
	roleMetric
	roleCost
	roleAlike
	roleLock
	roleCount
)

var roles = func() map[string]role {
	roles := map[string]role{}
	for r, names := range map[role]string{
		roleBoard: "board,boards,tiles,puzzle,puzzles,state,states,grid,cells,scramble,position,positions,configuration,config," +
			"permutation,matrix,data,input,instances,arrangement,layout,node,array,pattern,estado",
		roleStart: "start,initial,init,starting,source,src,from,begin,beginning,current,original,scrambled,inicial,初始状态",
		roleGoal: "goal,target,final,end,ending,desired,wanted,finish,finished,destination,dest,dst,solved,objective,to,into,become,becomes,reach," +
			"objetivo,ziel,目标,目标状态",
		roleIgnored: "moves,solutions,path,partition,partitions,tables,message,status,h0,generated,expanded,seconds,lower bound,best moves,notated moves," +
			"improvements,iterations,sampling,exact cost,stages,one goal,reachable,total," +
			"dtype,note,notes,difficulty,student id,answer,date,time,week,year,seed,version",
		roleID:        "id,name,label,no,nr,number,index,board id,puzzle id,board name,puzzle name",
		roleLength:    "length,len,optimal length,known length,solution length,optimal moves,min moves,minimum number of moves,optimum,distance",
		roleOptimal:   "optimal",
		roleBlank:     "blank,empty,blank tile,empty tile",
		roleSize:      "size,n,board size,puzzle size,grid size,shape,dimension,dimensions",
		roleWidth:     "width,columns,cols",
		roleHeight:    "height,rows",
		roleRules:     "rules",
		roleOtherRule: "weights,tile weights,tile costs,walls,obstacles,fixed tiles",
		roleMetric:    "metric",
		roleCost:      "cost,costs",
		roleAlike:     "alike",
		roleLock:      "lock,locked",
	} {
		for name := range strings.SplitSeq(names, ",") {
			roles[name] = r
		}
	}
	return roles
}()

var (
	// fillers leave a label as sure as it is without them.
	fillers = strings.Fields(`a b the an our your my its it this that is are be will should must of for and as in follows following below here
		all both these every given we want like would required solve looks look enter please each tile row by shown case test example
		easy medium hard name const let var static private public int vector list new def define setq setf defvar defparameter self np`)

	outcomes  = strings.Fields("solution result output expected after g sg but cible objectif meta doel zielzustand obiettivo цель")
	goalWords = strings.Fields("goal goals target targets blank snail spiral objective destination")
	// Each of these speaks of the goal or the blank before a word for a board or a cell.
	goalTraits = strings.Fields("final end solved desired winning empty")
	// harmless matches what speaks of the goal or the blank, and changes nothing.
	harmless = regexp.MustCompile(`\b(0|zero|[a-z]) (is|as|for|means|marks|denotes|represents|stands for) (the |a |an )?(blank|empty \w+)|` +
		`^(is|marks|means) the blank|\b(blank|empty \w+) (is |as )?(0|zero)\b|\b(moves?|steps?|distance)( away)? (from|to) (the )?goal($| [udlr\d])`)
)

// label is what some words say of the value after them.
type label struct {
	role     role
	text     string
	line     int
	name     string // its words but for fillers, if some are on no list
	goalName string // as in "the goal is snail"

	doubtful  bool // the words speak of the goal or the blank, and are no label
	pair      bool // of a start and then of a goal
	goalFirst bool // or the other way round
	arrow     bool
	faint     bool // it is a label only after a start, and else like the END of a file
	positions bool // the value gives each tile's cell, not each cell's tile
}

func (l label) isBoard() bool       { return l.role == roleBoard || l.role == roleStart }
func (l label) isStartOrGoal() bool { return l.role == roleStart || l.role == roleGoal }

// isOutcome reports whether a name may well mean the goal, though it is no label.
func (l label) isOutcome() bool {
	return l.name != "" && slices.ContainsFunc(strings.Fields(l.name), func(w string) bool { return slices.Contains(outcomes, w) })
}

// wordsOf splits "goalState", "goalstate2" or "Goal state 2" into lower-case words.
func wordsOf(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsLower(previous) && (unicode.IsUpper(r) || unicode.IsDigit(r)) {
			spaced.WriteByte(' ')
		}
		previous = r
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(strings.ReplaceAll(spaced.String(), "state", " state"), func(r rune) bool { return !isAlphanumeric(r) })
}

func speaksOfGoal(words []string) bool {
	for i, w := range words {
		isThing := roles[w] == roleBoard || slices.Contains([]string{"up", "cell", "tile", "square", "space", "slot"}, w)
		if slices.Contains(goalWords, w) || i > 0 && isThing && slices.Contains(goalTraits, words[i-1]) {
			return true
		}
	}
	return false
}

func isFiller(word string) bool {
	return slices.Contains(fillers, word) || unicode.IsDigit(rune(word[0]))
}

func isGoalName(text string) bool {
	return len(text) < 8 && slices.Contains([]string{"last", "first", "snail"}, strings.ToLower(strings.Trim(text, ". ")))
}

// keyOf is [labelOf] for the words before a colon, or a column's name. Only those can name a field.
func keyOf(text string, line int) label {
	known := roles[strings.ReplaceAll(text, "_", " ")]
	if known == roleNone {
		known = roles[strings.Join(wordsOf(text), " ")]
	}
	if known != roleNone {
		return label{role: known, text: text, line: line}
	}
	l := labelOf(text, line)
	l.faint = false
	return l
}

// labelOf reads a heading, a sentence or a comment. It is a label only if every word is on a list.
func labelOf(text string, line int) label {
	l := label{text: text, line: line}
	words := wordsOf(text)
	if speaksOfGoal(words) {
		words = strings.Fields(harmless.ReplaceAllString(strings.Join(words, " "), ""))
	}
	named, known := slices.DeleteFunc(slices.Clone(words), isFiller), true
	for i, w := range words {
		r := roles[w]
		switch {
		case r == roleGoal && w != "goal" && w != "target" && i+1 < len(words) && roles[words[i+1]] == roleNone && len(words[i+1]) > 2:
			known = false // a "final state" is a goal, and a "final test" is not
		case r == roleGoal:
			l.role, l.pair = roleGoal, l.pair || l.role == roleStart
		case r == roleStart && l.role == roleGoal: // "the goal from the start"
			known, l.goalFirst = false, true
		case r == roleStart, r == roleBoard:
			l.role = max(l.role, r)
		case l.role == roleGoal && i == len(words)-1 && isGoalName(w):
			l.goalName = w
		case !isFiller(w):
			known = false
		}
	}
	if len(named) > 0 && strings.ContainsAny(text, "0123456789") {
		named = named[:1] // "Puzzle 1 (6 moves)" and "Puzzle 2 (1 move)" are one name
	}
	if !known {
		return label{text: text, line: line, name: strings.Join(named, " "), doubtful: speaksOfGoal(words), goalFirst: l.goalFirst}
	}
	if l.pair {
		l.role = roleStart
	}
	said := strings.Join(words, " ")
	l.faint = slices.Contains([]string{"end", "the end", "solved", "finished"}, said)
	if l.faint {
		l.name = said
	}
	l.positions = strings.HasSuffix(said, "positions for each tile")
	return l
}
