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

// roles has the keys, and the words of labels.
var roles = byName(map[role]string{
	roleBoard: "board,boards,tiles,puzzle,puzzles,state,states,grid,cells,scramble,position,positions,configuration,config," +
		"permutation,matrix,data,input,instances,arrangement,layout,node,array,pattern,estado",
	roleStart: "start,initial,init,starting,source,src,from,begin,beginning,current,original,scrambled,inicial,初始状态",
	roleGoal: "goal,target,final,end,ending,desired,want,wanted,finish,finished,destination,dest,dst,solved,objective,to,into,become,becomes,reach," +
		"objetivo,ziel,目标,目标状态",
	roleIgnored: "moves,notation,solutions,path,partition,partitions,tables,message,status,h0,generated,expanded,seconds,lower bound,best moves,notated moves," +
		"improvements,iterations,sampling,exact cost,stages,one goal,reachable,total,dtype,note,notes,difficulty,student id,date,time,week,year," +
		"seed,version,nodes,nodes expanded,nodes generated,depth,search depth,max search depth,steps,path cost,cost of path,running time,mtm length",
	roleID:        "id,name,label,no,nr,number,index,board id,puzzle id,board name,puzzle name",
	roleLength:    "length,len,optimal length,known length,solution length,optimal moves,min moves,minimum number of moves,optimum,distance",
	roleOptimal:   "optimal",
	roleBlank:     "blank,empty,blank tile,empty tile",
	roleSize:      "size,n,board size,puzzle size,grid size,shape,dimension,dimensions",
	roleWidth:     "width,columns,cols",
	roleHeight:    "height,rows",
	roleRules:     "rules",
	roleOtherRule: "weights,tile weights,tile costs,walls,obstacles,fixed,fixed tiles,blocked,wrap,torus",
	roleMetric:    "metric,move metric",
	roleCost:      "cost,costs",
	roleAlike:     "alike",
	roleLock:      "lock,locked",
})

// cues are the phrases, of up to three words, that speak of the goal or of a rule.
var cues = byName(map[role]string{
	roleGoal: "goal,goals,target,targets,blank,blank first,blank-first,blank_first,snail,spiral,objective,destination,zero first,0 first,put the 0,gap must,hole must," +
		"descending order,reverse order,tiles clockwise,need to get",
	roleRules: "mtm,multi tile,multitile,tiles at once,tiles in one,heavy tile,heavy tiles,cost heavy,cost inverse,cost type,cost model,function heavy,move costs,tile costs," +
		"costs the,costs its,costs i,costs 2,cost of moving,cost of each,cost of a,tile weights,weighted tiles,weighted puzzle,weighted 8 puzzle,weighted 15 puzzle," +
		"lock,is locked,are locked,locked tile,locked tiles,fixed tile,fixed tiles,fixed and cannot,fixed in place,immovable,may not move,must not move",
})

func byName(lists map[role]string) map[string]role {
	named := map[string]role{}
	for r, names := range lists {
		for name := range strings.SplitSeq(names, ",") {
			named[name] = r
		}
	}
	return named
}

var (
	// fillers leave a label as sure as it is without them.
	fillers = strings.Fields(`a b the an our your my its it this that is are be will should must of for and as in follows following below here
		all both these every given we like would required solve looks look enter please each tile row by shown case test example
		easy medium hard name const let var static private public int vector list new def define setq setf defvar defparameter self np`)

	outcomes = strings.Fields("solution answer result output expected after g sg but cible objectif meta doel zielzustand obiettivo цель")
	// Each of these speaks of the goal or the blank before a word for a board or a cell.
	goalTraits = strings.Fields("final end solved desired winning empty")
	places     = strings.Fields("up cell tile square space slot")
	// harmless matches what has a cue, and changes nothing.
	harmless = regexp.MustCompile(`\b(0|zero|[a-z]) (is|as|for|means|marks|denotes|represents|stands for) (the |a |an )?(blank|empty \w+)|` +
		`^(is|marks|means) the blank|^0 blank$|\b(blank|empty \w+) (is )?((written|shown|represented|denoted|marked) )?(as |by )?(0|zero)\b|` +
		`\b(moves?|steps?|distance)( away)? (from|to) (the )?goal($| [udlr\d])|\bneed to get (the|a|an|is)\b|\bmove diagonally|not move \w+ tiles at once|` +
		`\bcosts? ([a-z]+ ){0,5}((1|one|unit|same|uniform)\b|equal$)|\b(unit|uniform|equal) move costs|\bcost of \w+ (path|solution|node)`)
)

// topics are what some words speak of.
type topics struct{ goal, rules bool }

// label is what some words say of the value after them.
type label struct {
	role     role
	text     string
	line     int
	name     string // its words but for fillers, if some are on no list
	goalName string // as in "the goal is snail"
	doubts   topics // what the words speak of, if they are no label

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

func topicsOf(words []string) (found topics) {
	for i, w := range words {
		for from := max(0, i-2); from <= i; from++ {
			about := cues[strings.Join(words[from:i+1], " ")]
			found.goal, found.rules = found.goal || about == roleGoal, found.rules || about == roleRules
		}
		if i > 0 && slices.Contains(goalTraits, words[i-1]) && (roles[w] == roleBoard || slices.Contains(places, w)) {
			found.goal = true
		}
	}
	return found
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
	if topicsOf(words) != (topics{}) {
		words = strings.Fields(harmless.ReplaceAllString(strings.Join(words, " "), ""))
	}
	known := true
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
	if !known {
		doubts, named := topicsOf(words), slices.DeleteFunc(words, isFiller)
		if len(named) > 0 && hasDigit(text) {
			named = named[:1] // "Puzzle 1 (6 moves)" and "Puzzle 2 (1 move)" are one name
		}
		return label{text: text, line: line, name: strings.Join(named, " "), doubts: doubts, goalFirst: l.goalFirst}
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
