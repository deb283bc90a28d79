package game

import (
	"fmt"
	"strings"
)

// BuiltIn lists the rule sets.
func BuiltIn() []Rules {
	all := make([]Rules, len(builtIn))
	for i := range all {
		all[i] = Rules(i)
	}
	return all
}

// Assignment returns the value that the rules name. It is shared, so copy it before changing it.
func (r Rules) Assignment() *Assignment {
	if r < 0 || int(r) >= len(builtIn) {
		r = Range
	}
	return &builtIn[r]
}

// String returns the name that players type.
func (r Rules) String() string { return r.Assignment().Name }

// UnmarshalText reads a name as String writes it, in any letter case.
func (r *Rules) UnmarshalText(name []byte) error {
	var names []string
	for _, rules := range BuiltIn() {
		if strings.EqualFold(string(name), rules.String()) {
			*r = rules
			return nil
		}
		names = append(names, rules.String())
	}
	return fmt.Errorf("unknown rules %s: choose %s", quote(string(name)), either(names))
}
