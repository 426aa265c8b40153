package boardtext

import (
	"slices"
	"strings"
	"unicode"

	"taquin/puzzle"
)

// role is what a label, a key or a column's name says of its value.
type role uint8

const (
	roleNone role = iota
	roleBoard
	roleStart // a board that a goal is likely to follow
	roleGoal
	roleIgnored
	roleID
	roleLength
	roleOptimal
	roleBlank
	roleSize
	roleWidth
	roleHeight
	roleReshape // rows, columns
)

var roles = func() map[string]role {
	roles := map[string]role{}
	for r, names := range map[role]string{
		roleBoard: "board,boards,tiles,puzzle,puzzles,state,states,grid,cells,scramble,position,positions,configuration,config," +
			"permutation,matrix,data,input,instances,arrangement,layout,node,array,pattern,estado",
		roleStart: "start,initial,init,starting,source,src,from,begin,beginning,current,original,scrambled,inicial,初始状态",
		roleGoal: "goal,goals,target,final,end,ending,desired,wanted,finish,finished,destination,dest,dst,solved,objective,to,into,become,becomes," +
			"objetivo,ziel,目标,目标状态",
		roleIgnored: "moves,solution,solutions,path,partition,tables,message,status,h0,generated,expanded,seconds,lower bound," +
			"total,totals,sum,dtype,sep,unsolvable,invalid,limit,open,closed,search,key,note,bound,best first moves",
		roleID:      "id,name,label,no,nr,number,index,#,board id,puzzle id,board name,puzzle name",
		roleLength:  "length,len,optimal length,known length,solution length,optimal moves,min moves,optimum,distance",
		roleOptimal: "optimal",
		roleBlank:   "blank,empty,blank tile,empty tile",
		roleSize:    "size,board size,puzzle size,grid size,shape,dimension,dimensions",
		roleWidth:   "width,columns,cols",
		roleHeight:  "height,rows",
	} {
		for name := range strings.SplitSeq(names, ",") {
			roles[name] = r
		}
	}
	return roles
}()

// fillers leave a label as sure as it is without them.
var fillers = strings.Fields(`the an our your my its it this that is are be will should must of for and as in follows following below here
	all both these every given we want like would required expected looks look enter please reach each tile row by shown case test example
	const let var final static private public int vector list new def define setq setf defvar defparameter self np`)

// outcomes may name a goal, but as often name something else.
var outcomes = strings.Fields("output out solution result expected after answer f g sg")

func namesOutcome(text string) bool {
	words := wordsOf(text)
	return len(words) <= 3 && slices.ContainsFunc(words, func(w string) bool { return slices.Contains(outcomes, w) })
}

// label introduces the value that follows it.
type label struct {
	role      role
	line      int
	id        string // what it calls the board, if anything
	goalName  string // as in "the goal is snail"
	positions bool   // the value gives each tile's cell, not each cell's tile
	pair      bool   // it speaks of a start and then of a goal
	doubtful  bool   // it may only speak of a goal, and introduce none
	faint     bool   // and need not even do that, like the END of a file
	colon     bool
	comment   bool
	arrow     bool
}

func (l label) isStartOrGoal() bool { return l.role == roleStart || l.role == roleGoal }

func isGoalName(name string) bool {
	_, err := puzzle.Goal(name, puzzle.Size{Width: 2, Height: 2})
	return err == nil
}

// wordsOf splits "goalState", "goalstate2" or "Goal state 2" into lower-case words.
func wordsOf(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsLower(previous) && (unicode.IsUpper(r) || unicode.IsDigit(r)) {
			spaced.WriteByte(' ')
		}
		if previous = r; !isAlphanumeric(r) {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(strings.ReplaceAll(spaced.String(), "state", " state"))
}

// labelOf finds what a key, a heading or a sentence says of the value after it. The last start or goal in it decides.
func labelOf(text string, colon bool, line int) label {
	l := label{role: roles[text], colon: colon, line: line}
	if l.role != roleNone && colon {
		return l
	}
	words := wordsOf(text)
	if l.role = roles[strings.Join(words, " ")]; l.role > roleGoal {
		return l
	}
	others := 0
	l.role = roleNone
	for i, w := range words {
		// Most of these words have other uses: a "final state" is a goal, a "final test" is not.
		r, rest := roles[w], words[i+1:]
		ofBoard := len(rest) > 0 && roles[rest[0]] == roleBoard && w != "to" && w != "from"
		last := len(rest) == 0 || len(rest) == 1 && (rest[0] == "this" || hasDigit(rest[0]))
		certain := ofBoard || slices.Contains([]string{"goal", "target", "start", "initial", "init"}, w)
		introduces := last && (colon || len(words) == 1 || w == "final" && i == 0 || strings.HasPrefix(w, "become"))
		isFiller := len(w) == 1 || hasDigit(w) || slices.Contains(fillers, w) || w == "to" && l.role == roleGoal && len(rest) == 1
		switch {
		case r == roleGoal && slices.Contains(words[max(0, i-2):i], "from"): // "20 moves from the goal"
		case r == roleGoal && (certain || introduces), w == "solution" && ofBoard:
			l.role, l.pair, l.goalName = roleGoal, l.pair || l.role == roleStart, ""
		case r == roleStart && (certain || last):
			l.role, l.pair = roleStart, false
		case r == roleBoard:
			l.role = max(l.role, roleBoard)
		case l.role == roleGoal && last && isGoalName(w):
			l.goalName = w
		case !isFiller:
			others++
		}
	}
	l.faint = l.role == roleGoal && !colon && len(words) == 1 && (words[0] == "end" || words[0] == "solved")
	l.doubtful = others > 0 || l.faint
	l.positions = slices.Contains(words, "positions") && (l.role == roleGoal || slices.Contains(words, "tile"))
	if l.role == roleNone && colon && len(words) <= 3 {
		l.id = strings.TrimSpace(text)
	}
	return l
}

// commentLabel is [labelOf] for a comment. One that has numbers of its own introduces no goal, though it may give one.
func commentLabel(text string, line int) label {
	l := labelOf(text, strings.HasSuffix(strings.TrimSpace(text), ":"), line)
	hasBoard := manyDigits.MatchString(text)
	if hasBoard && l.role <= roleBoard {
		before := text[:strings.IndexAny(text, "0123456789")]
		if labelOf(before, true, line).role == roleGoal || strings.Contains(before, "->") || strings.Contains(before, "=>") {
			l.role = roleGoal
		}
	}
	l.comment, l.doubtful = true, l.doubtful || hasBoard || tally(cellsOf(text)).numbers > 2
	return l
}

// cutNamed splits a line such as "board 7: 1 2 3/4 5 6/7 8 0", whose id may hold any character.
func cutNamed(line string) (id, rest string, ok bool) {
	first, rest, _ := strings.Cut(line, " ")
	if !strings.EqualFold(first, "board") && !strings.EqualFold(first, "puzzle") {
		return "", "", false
	}
	id, rest, ok = strings.Cut(rest+" ", ": ")
	words := append([]string{""}, wordsOf(id)...)
	last := words[len(words)-1] // "board size" and "puzzle 1 goal is" name no board
	return strings.TrimPrefix(strings.TrimSpace(id), "#"), rest, ok && roles[last] == roleNone && last != "is"
}
