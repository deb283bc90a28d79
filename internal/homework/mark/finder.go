package mark

import (
	"fmt"
	"slices"

	"example.com/guessh/internal/gradebook/sheet"
)

// A rowFinder finds the work that a line of one of our own tables is about, after a spreadsheet has saved it.
type rowFinder struct {
	exact, tidied map[[2]string][]*row // by name and id
	byName, byID  map[string][]*row
	all           []*row
}

func newRowFinder(rows []*row) rowFinder {
	f := rowFinder{
		exact: map[[2]string][]*row{}, tidied: map[[2]string][]*row{},
		byName: map[string][]*row{}, byID: map[string][]*row{}, all: rows,
	}
	for _, r := range rows {
		name, id := cellKey(nameCell(r.Name)), cellKey(r.ID)
		exact, tidied := [2]string{nameCell(r.Name), r.ID}, [2]string{name, id}
		f.exact[exact] = append(f.exact[exact], r)
		f.tidied[tidied] = append(f.tidied[tidied], r)
		f.byName[name] = append(f.byName[name], r)
		f.byID[id] = append(f.byID[id], r)
	}
	return f
}

// find returns nil if no work fits. If it is not clear which does, its error is worded to follow "line 3 has".
func (f rowFinder) find(name, id string) (*row, error) {
	for _, cell := range []string{name, id} {
		if _, err := sheet.ID(cell); err != nil {
			return f.findRounded(name, id, err)
		}
	}
	found := f.exact[[2]string{name, id}]
	if found == nil {
		found = f.tidied[[2]string{cellKey(name), cellKey(id)}]
	}
	if found == nil && id != "" { // a name loses letters in another encoding
		found = f.byID[cellKey(id)]
		if named := f.byName[cellKey(name)]; found != nil && named != nil {
			return nil, fmt.Errorf("the name of %s and the id of %s; sort whole rows, not one column", named[0].label(), found[0].label())
		}
	}
	switch len(found) {
	case 0:
		return nil, nil
	case 1:
		return found[0], nil
	default:
		return nil, fmt.Errorf("%s, which could be %s or %s; write it as they do",
			shown(name), found[0].label(), found[1].label())
	}
}

// findRounded is for a line in which a spreadsheet has rounded a long number. The rest must leave only one piece of work.
func (f rowFinder) findRounded(name, id string, rounding error) (*row, error) {
	fits := func(cell, own string) bool { return cellKey(cell) == cellKey(own) || sheet.MayBeRounded(cell, own) }
	candidates := f.byName[cellKey(name)]
	if candidates == nil {
		candidates = f.all
	}
	isOther := func(r *row) bool { return !fits(name, nameCell(r.Name)) || !fits(id, r.ID) }
	found := slices.DeleteFunc(slices.Clone(candidates), isOther)
	if len(found) != 1 {
		return nil, fmt.Errorf("%w; type it again, with an apostrophe in front", rounding)
	}
	return found[0], nil
}
