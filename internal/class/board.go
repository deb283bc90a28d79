package class

import (
	"maps"
	"slices"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/draw"
)

// projecting is the options of what is shown to the room.
type projecting struct {
	Anonymous bool `help:"Hide the students' names"`
	NoColor   bool `help:"Draw without colour"`
}

// A board reads the database on its own connection. No player ever waits for it.
type board struct {
	Class   chosen     `embed:""`
	Options projecting `embed:""`

	school  *School
	session *cli.Session
	results *store.Follower
	picture draw.Board
	present map[int64]bool

	page   int
	follow bool // turn to the chosen student's page
	chosen int64
	graph  bool
	replay *replay
	notice string
}

func (b *board) Run(s *cli.Session) error {
	class, err := b.school.find(b.Class.Code)
	if err != nil {
		return err
	}
	b.session, b.results = s, b.school.store.Follow(class, store.Detail{Rounds: true})
	defer b.results.Close()
	if s.Console.HasTerminal() {
		return show(s, b, b.Options.NoColor)
	}
	_, err = b.refresh()
	if err == nil {
		s.Console.Print(b.picture.Snapshot())
	}
	return err
}

func (b *board) refresh() (changed bool, err error) {
	changed, err = b.school.refresh(b.session, b.results)
	if err != nil {
		return false, err
	}
	class := b.results.Class
	if class.Pace != store.OwnPace {
		present := b.school.seats.present(class.ID)
		changed, b.present = changed || !maps.Equal(present, b.present), present
	}
	if !changed {
		return false, nil
	}
	b.picture = scoreboard(class, b.results.Students, b.present, b.Options.Anonymous)
	if !class.Closed && !class.Locked {
		b.picture.Join, b.picture.PuTTY = joinCommand(b.session, class), puttyLogin(b.session, class)
	}
	b.picture.IsLobby = class.Pace == store.Lobby && !class.Closed
	if b.picture.IsLobby {
		b.picture.Standings = slices.DeleteFunc(b.picture.Standings, func(s draw.Standing) bool { return !b.present[s.ID] })
	}
	if b.picture.IsLobby && class.Roster && !b.Options.Anonymous {
		for i, name := range labels(b.results.Students, false) {
			if !b.present[b.results.Students[i].ID] {
				b.picture.Absent = append(b.picture.Absent, name)
			}
		}
	}
	return true, nil
}

func (b *board) lines(style draw.Style, redraw bool) ([]string, error) {
	changed, err := b.refresh()
	switch {
	case err != nil || !changed && !redraw:
		return nil, err
	case b.replay != nil:
		return b.replay.lines(style, true)
	}
	b.picture.Chosen, b.picture.Keys, b.picture.Notice = b.chosen, b.lessonKeys(), b.notice
	if b.graph {
		return b.picture.GrowthPage(style), nil
	}
	if b.follow {
		b.page, b.follow = b.picture.PageOfChosen(style), false
	}
	var lines []string
	lines, b.page = b.picture.Page(b.page, style)
	return lines, nil
}

// lessonKeys lists what the teacher can do now.
func (b *board) lessonKeys() (keys []string) {
	class := b.results.Class
	_, canGrow := tenfoldMax(class.Current())
	leading := class.Pace != store.OwnPace && !class.Closed
	for _, key := range []struct {
		offered bool
		label   string
	}{
		{leading && class.Pace == store.Lobby, "s: start"},
		{leading && class.Pace == store.Paused, "s: start again"},
		{leading && class.Pace == store.Playing, "h: pause"},
		{leading && class.Pace != store.Lobby, "m: move on"},
		{leading && class.Pace != store.Lobby && canGrow, "x: move on to 10x"},
		{len(b.picture.Growth) > 1 && !b.graph, "g: graph"},
		{b.graph, "g: ranking"},
	} {
		if key.offered {
			keys = append(keys, key.label)
		}
	}
	return keys
}

func (b *board) press(key console.Key) error {
	b.notice = ""
	switch {
	case b.replay != nil:
		if b.replay.press(key) != nil {
			b.replay = nil
		}
	case key == 'q':
		return quit()
	case key == 'g':
		b.graph = !b.graph && len(b.picture.Growth) > 1
	case isForward(key) || key == 'n':
		b.page++
	case isBack(key) || key == 'p':
		b.page--
	case key == console.Down || key == console.Up:
		b.choose(key)
	case key == '\r' || key == '\n':
		return b.openReplay()
	case slices.ContainsFunc(b.lessonKeys(), func(label string) bool { return console.Key(label[0]) == key }):
		return b.lead(key)
	}
	return nil
}

func (b *board) choose(key console.Key) {
	standings := b.picture.Standings
	if len(standings) == 0 || b.picture.IsLobby {
		return
	}
	i := slices.IndexFunc(standings, func(s draw.Standing) bool { return s.ID == b.chosen })
	b.chosen, b.follow, b.graph = standings[rowAfter(key, i, len(standings))].ID, true, false
}

func (b *board) openReplay() error {
	_, err := b.refresh() // the round may have ended this moment
	i := slices.IndexFunc(b.results.Students, func(s store.Student) bool { return s.ID == b.chosen })
	if i < 0 || err != nil {
		return err
	}
	name := labels(b.results.Students, b.Options.Anonymous)[i]
	b.replay = newReplay(b.results.Class, b.results.Students[i], name, "q: back to the board")
	if b.replay == nil {
		b.notice = name + " has not finished a round yet."
	}
	return nil
}

func (b *board) lead(key console.Key) error {
	if err := b.school.allowTeacher(b.session); err != nil {
		return err
	}
	var activity nextActivity
	if largest, _ := tenfoldMax(b.results.Class.Current()); key == 'x' {
		activity.Bounds.Max = &largest
	}
	next := activity.moveOn(nil)
	edit := map[console.Key]func(*store.Class) error{'s': start, 'h': pause, 'm': next, 'x': next}[key]
	if _, err := b.school.change(b.Class.Code, edit); err != nil {
		b.notice = err.Error()
	}
	b.graph = b.graph && key == 'h'
	return nil
}
